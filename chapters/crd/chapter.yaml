number: 3
parts: [controller]
view: objects
setup:
- crd install
- controller start
- object apply demo.yaml
