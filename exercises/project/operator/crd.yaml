apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: gatewayinstances.lab.cplab.dev
spec:
  group: lab.cplab.dev
  # Namespaced, so that an instance and the children that it owns live together.
  scope: Namespaced
  names:
    kind: GatewayInstance
    plural: gatewayinstances
    singular: gatewayinstance
    shortNames: [gi]
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      # Users write the spec and the controller writes status, through separate paths.
      status: {}
    additionalPrinterColumns:
    - {name: Replicas, type: integer, jsonPath: .spec.replicas}
    - {name: Message, type: string, jsonPath: .spec.message}
    - {name: Generation, type: integer, jsonPath: .metadata.generation}
    - {name: Observed, type: integer, jsonPath: .status.observedGeneration}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        description: GatewayInstance is an Envoy that answers every request with one message.
        type: object
        required: [spec]
        properties:
          spec:
            description: What the user wants.
            type: object
            required: [replicas]
            properties:
              replicas:
                description: How many Envoy Pods to run. Zero stops the gateway.
                type: integer
                format: int32
                minimum: 0
                maximum: 3
              message:
                description: The body of every reply, in at most 256 characters.
                type: string
                default: gateway ready
                # The message ends up in a process's arguments, which are bounded.
                maxLength: 256
          status:
            description: What the controller has done about it.
            type: object
            x-kubernetes-preserve-unknown-fields: true
            properties:
              observedGeneration:
                description: The generation of the spec that the controller last applied.
                type: integer
                format: int64
