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
        required: [spec]
        type: object
        properties:
          spec:
            required: [replicas]
            type: object
            properties:
              replicas:
                description: How many Envoy Pods to run. The form offers 0 to 3, and starts at 1.
                type: integer
                minimum: 0
                maximum: 3
              message:
                description: The body of every reply.
                type: string
                maxLength: 256
                pattern: '^[^\x00-\x08\x0e-\x1f]*$'
              timeoutSeconds:
                minimum: 1
                maximum: 60
                description: How long a request may take.
                type: integer
