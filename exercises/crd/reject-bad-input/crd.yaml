# Task: this schema stores almost anything. Make the server enforce these rules.
#   replicas  required; a whole number from 0 to 3
#   message   optional; at most 256 characters, in any language
#   timeout   optional; 1 to 60 whole seconds; rename it as Kubernetes would, with its unit
#
# 任务：这份 schema 几乎什么都存。请让服务器执行下面的规则。
#   replicas  必填；0 到 3 的整数
#   message   可选；最多 256 个字符，不论哪种语言
#   timeout   可选；1 到 60 的整数秒；按 Kubernetes 的惯例改名，把单位写进名字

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
