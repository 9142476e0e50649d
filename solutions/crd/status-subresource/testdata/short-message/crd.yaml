# Task: the controller cannot report, and any update can forge or erase status.
# Give status a path of its own, and let it hold all that a controller may write,
# failures included: any GatewayInstanceStatus of lab/api/types.go. Keep the spec's rules.
#
# 任务：控制器无法汇报，而任何一次更新都能伪造或抹掉 status。
# 请给 status 一条自己的路径，并让它存得下控制器可能写入的全部内容（包括失败的报告），
# 即 lab/api/types.go 里任意的 GatewayInstanceStatus。spec 的规则保持不变。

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
    subresources:
      status: {}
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
              conditions:
                type: array
                items:
                  type: object
                  properties:
                    type: {type: string}
                    status: {type: string}
                    reason: {type: string}
                    message: {type: string, maxLength: 1024}
                    lastTransitionTime: {type: string}
                    observedGeneration: {type: integer}
