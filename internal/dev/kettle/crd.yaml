apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kettles.field.test
spec:
  group: field.test
  scope: Namespaced
  names: {plural: kettles, kind: Kettle}
  versions:
  - name: v1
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
              litres: {type: integer}
              shelf:
                type: string
                x-kubernetes-validations: [{rule: self == oldSelf, message: a kettle stays on its shelf}]
          status:
            type: object
            x-kubernetes-preserve-unknown-fields: true
