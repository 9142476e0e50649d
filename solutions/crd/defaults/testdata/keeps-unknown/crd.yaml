apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: gatewayinstances.lab.cplab.dev
  annotations:
    # accepted, rejected or default
    lab.cplab.dev/empty-message: accepted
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
            x-kubernetes-preserve-unknown-fields: true
            properties:
              replicas:
                type: integer
                minimum: 0
                maximum: 3
              message:
                type: string
                default: gateway ready
                maxLength: 256
