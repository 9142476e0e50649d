format: 1
setup:
- object apply crd.yaml
steps:
- object create kettle/blue spec.litres=1
- object patch kettle/blue spec.litres=2
- object delete configmap/blue
- object patch kettle/blue spec.shelf=top
- object delete kettle/blue
