number: 4
parts: [gateway, controller, xds]
view: trace
setup:
- crd install
- controller start
- object create gi/demo spec.replicas=1 spec.message=hello
- client start edge --node default/demo --target gateway
- client request edge --until hello
