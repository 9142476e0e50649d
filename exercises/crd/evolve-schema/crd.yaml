# Task: this is to replace a schema whose status kept any field, and in which an
# omitted replicas meant a stopped gateway. Status must now prune unknown fields and
# refuse wrong types. Yet no object that is already stored may lose a field, or
# change its meaning, and clients must still be able to write other values to those
# fields. Keep the spec's bounds.
#
# 任务：这份 schema 要替换旧的那份。在旧 schema 里，status 保留任何字段，省略 replicas 表示网关已停止。
# 现在 status 必须剪除未知字段、拒绝错误的类型；但已经存下的对象既不能丢字段，也不能改变含义，
# 客户端也仍然要能给这些字段写入别的取值。spec 的取值范围保持不变。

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
            properties:
              replicas:
                type: integer
                minimum: 0
                maximum: 3
                default: 1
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
                    observedGeneration: {type: integer}
                    lastTransitionTime: {type: string}
                    reason: {type: string}
                    message: {type: string}
