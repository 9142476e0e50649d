# Task: the controller cannot report, and any update can forge or erase status.
# Give status a path of its own, and let it hold all that the controller writes:
# GatewayInstanceStatus in lab/api/types.go.
#
# 任务：控制器无法汇报，而任何一次更新都能伪造或抹掉 status。
# 请给 status 一条自己的路径，并让它存得下控制器写入的全部内容，
# 即 lab/api/types.go 里的 GatewayInstanceStatus。

apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: gatewayinstances.lab.cplab.dev
spec:
  group: lab.cplab.dev
  scope: Namespaced
  names: {kind: GatewayInstance, plural: gatewayinstances, shortNames: [gi]}
  versions:
  - name: v1alpha1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            required: [replicas]
            properties:
              replicas:
                type: integer
                minimum: 0
                maximum: 3
              message:
                type: string
                default: gateway ready
                maxLength: 256
          status:
            type: object
            properties:
              observedGeneration:
                type: integer
