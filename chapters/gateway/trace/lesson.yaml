id: gateway/trace
number: 1
minutes: 20
core: true
parts: [gateway, controller, xds]
steps:
- id: serve
  view: gateway demo
  setup: [crd install, controller start]
  run:
  - object create gi/demo spec.replicas=1 spec.message=hello
  - client start edge --node default/demo --target gateway
  - client request edge --until hello
  - settled: 'gateways["demo"].behind == "" && gateways["demo"].accepted == ["demo-1"]'

- id: write
  view: trace
  run:
  - trace hold
  - object patch gi/demo spec.message=bye
  - settled: 'trace.next == "watch" && instances["demo"].generation == 2 && queue.depth == 0'

- id: round
  run:
  - trace step --count 2
  - settled: 'trace.next == "deployment" && trace.hops.map(h, h.kind) == ["write", "watch", "round"]'

- id: pods
  predict: {choices: [hello, bye, error], observed: 'replies["edge"]'}
  goal:
    reached: 'gateways["demo"].pods != ["demo-1"] && replies["edge"] == "error"'
    other: [trace step --count 3, client request edge --count 1]
  run:
  - trace step --count 2
  - client request edge
  - settled: 'gateways["demo"].pods == ["demo-2"] && gateways["demo"].accepted == ["demo-1"] && replies["edge"] == "error"'
  - settled: 'trace.next == "index" && instances["demo"].conditions["Programmed"].reason == "Pending"'

- id: snapshot
  run:
  - trace step --count 2
  - settled: 'trace.next == "response" && gateways["demo"].published == ["demo-2"] && gateways["demo"].behind == "client"'

- id: ack
  predict:
    choices: [both, traffic, neither]
    observed: 'replies["edge"] != "bye" ? "neither" : gateways["demo"].claimed ? "both" : "traffic"'
  run:
  - trace step
  - client request edge --until bye
  - settled: 'trace.next == "ack" && !gateways["demo"].claimed'

- id: status
  run:
  - trace step --count 3
  - trace release
  - settled: 'gateways["demo"].behind == "" && trace.hops.filter(h, h.kind == "round").size() == 3'

- id: speed
  run:
  - object patch gi/demo spec.message=again
  - client request edge --until again
  - settled: 'gateways["demo"].behind == "" && gateways["demo"].serving == ["again"]'

- id: stall
  view: gateway demo
  goal:
    reached: 'gateways["demo"].behind == "snapshot"'
    other: [controller pause, object delete pod/demo-3]
  run:
  - watch hold pods
  - object patch gi/demo spec.message=stuck
  - settled: 'gateways["demo"].behind == "snapshot" && !gateways["demo"].claimed && queue.retries == []'

questions:
- {id: wakes, choices: [watch, resync, answer]}
- {id: stuck, choices: [pods, instances, acks]}
- {id: gap, choices: [faster, drain, status]}
