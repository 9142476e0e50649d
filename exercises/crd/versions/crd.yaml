# Task: store objects as v1, and go on serving v1alpha1. Then add two rules, each with
# a message, for the clients of both versions:
#  - minReady, which is optional, is at most replicas;
#  - zone, which is optional, cannot be changed, added or removed after creation.
# Change nothing else. The lab sets spec.conversion.
#
# 任务：把对象存储为 v1，同时继续提供 v1alpha1。再加上两条规则，各带一个 message，
# 对两个版本的客户端都要生效：
#  - minReady 是可选的，但不能大于 replicas；
#  - zone 是可选的，创建之后不能修改、添加或删除。
# 其余的不要改。spec.conversion 由实验来设置。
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
              replicas: {type: integer, minimum: 0, maximum: 3}
              minReady: {type: integer, minimum: 0}
              zone: {type: string}
              message: {type: string}
  - name: v1
    served: true
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            required: [replicas]
            properties:
              replicas: {type: integer, minimum: 0, maximum: 3}
              minReady: {type: integer, minimum: 0}
              zone: {type: string}
              body: {type: string}
              contentType: {type: string}
