# Task: the two annotations declare what message: "" means, and which layer sees to
# it. They are not true. Choose a policy, declare it, and make it so, here or in
# webhook.yaml. An omitted or null message must still become "gateway ready".
# Keep every other message as it is sent, and the schema's other rules as they are.
#
# 任务：两条 annotation 声明了 message: "" 的含义，以及由哪一层负责，但它们并不属实。
# 请选定一种策略，如实声明，并在这里或 webhook.yaml 里实现它。
# 省略的或为 null 的 message 仍然必须变成 "gateway ready"。
# 其他消息要原样保留，schema 的其他规则也不能变。

apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: gatewayinstances.lab.cplab.dev
  annotations:
    # accepted, rejected or default
    lab.cplab.dev/empty-message: default
    # schema or admission
    lab.cplab.dev/decided-by: schema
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
