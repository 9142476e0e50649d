# Uses CEL's optional values.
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
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            required: [replicas]
            x-kubernetes-validations:
            - rule: 'self.?minReady.orValue(0) <= self.replicas'
              message: minReady must not exceed replicas
            - rule: 'oldSelf.?zone.hasValue() ? has(self.zone) && self.zone == oldSelf.zone : !has(self.zone)'
              message: zone cannot be changed
            properties:
              replicas: {type: integer, minimum: 0, maximum: 3}
              minReady: {type: integer, minimum: 0}
              zone: {type: string}
              message: {type: string}
  - name: v1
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
            x-kubernetes-validations:
            - rule: 'self.?minReady.orValue(0) <= self.replicas'
              message: minReady must not exceed replicas
            - rule: 'oldSelf.?zone.hasValue() ? has(self.zone) && self.zone == oldSelf.zone : !has(self.zone)'
              message: zone cannot be changed
            properties:
              replicas: {type: integer, minimum: 0, maximum: 3}
              minReady: {type: integer, minimum: 0}
              zone: {type: string}
              body: {type: string}
              contentType: {type: string}
