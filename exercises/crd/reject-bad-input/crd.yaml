# Task: this schema stores almost anything. Make the server enforce these rules.
#   replicas  required; a whole number from 0 to 3
#   message   optional; any text of at most 256 characters, in any language
#   timeout   optional; 1 to 60 whole seconds; rename it to "timeout" or "requestTimeout"
#             followed by its unit, as in terminationGracePeriodSeconds
#
# 任务：这份 schema 几乎什么都存。请让服务器执行下面的规则。
#   replicas  必填；0 到 3 的整数
#   message   可选；最多 256 个字符的任意文本，不限语言
#   timeout   可选；1 到 60 的整数秒；改名为 timeout 或 requestTimeout 加上单位，
#             写法参照 terminationGracePeriodSeconds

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
        properties:
          spec:
            type: object
            properties:
              replicas:
                description: How many Envoy Pods to run. The form offers 0 to 3, and starts at 1.
                x-kubernetes-preserve-unknown-fields: true
              message:
                description: The body of every reply.
                type: string
              timeout:
                description: How long a request may take.
                type: integer
