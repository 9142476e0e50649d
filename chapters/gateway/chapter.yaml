number: 4
parts: [gateway, controller, xds]
view: trace
setup:
- crd install
- controller start
- object create gi/demo spec.replicas=1 spec.message=hello
- client start edge --node default/demo --target gateway
- client request edge --until hello
try:
- id: roll-out
  view: gateway demo
  goal:
    reached: 'replies.exists(client, !(replies[client] in ["hello", "error"]))'
    other:
    - object create gi/second spec.replicas=1 spec.message=other
    - client start second --node default/second --target gateway
    - client request second --until other
  run: [object patch gi/demo spec.message=bye, client request edge --until bye]
- id: unacknowledged
  view: gateway demo
  goal:
    reached: 'gateways.exists(name, gateways[name].behind == "client")'
    other: [xds hold second requests, object patch gi/second spec.replicas=2]
  run: [xds hold edge responses, object patch gi/demo spec.message=held, xds release edge]
- id: rejected
  view: gateway demo
  goal:
    reached: 'gateways.exists(name, gateways[name].rejection != "")'
    other: [xds release second, object patch gi/second metadata.annotations.lb-policy=MAGLEV]
  run: [object patch gi/demo metadata.annotations.lb-policy=MAGLEV]
