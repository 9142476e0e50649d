id: gateway/programmed
number: 2
minutes: 25
parts: [gateway, controller, xds]
files: [programmed.go]
steps:
- id: serve
  view: gateway demo types
  setup:
  - crd install
  - controller start
  - object create gi/demo spec.replicas=1 spec.message=hello
  - client start edge --node default/demo --target gateway
  run:
  - object patch gi/demo metadata.annotations.lb-policy=RING_HASH
  - client request edge --until hello
  - settled: 'gateways["demo"].behind == "" && gateways["demo"].policy == "RING_HASH"'

- id: break
  predict:
    choices: [all, cluster, none]
    observed: >-
      clients["default/demo"].types.CDS.acked == gateways["demo"].version ? "all" :
      clients["default/demo"].types.EDS.acked == gateways["demo"].version ? "cluster" : "none"
  run:
  - object patch gi/demo spec.message=bye metadata.annotations.lb-policy=MAGLEV
  - client request edge --until bye
  - settled: 'gateways["demo"].falseClaim && gateways["demo"].rejection.startsWith("CDS")'

- id: restart
  predict: {choices: [bye, hello, error], observed: 'replies["edge"]'}
  run:
  - client stop edge
  - client start edge --node default/demo --target gateway
  - client request edge
  - settled: 'gateways["demo"].falseClaim && replies["edge"] == "error"'

- id: fix
  exercise: true
  run:
  - crd install
  # In this order of types, a half-delivered snapshot is the same on every run.
  - xds restart --ads --ordered
  - controller start
  - object create gi/demo spec.replicas=1 spec.message=hello
  - {check: waits-for-every-ack, settled: '!gateways["demo"].claimed', hint: four-types}
  - client start edge --node default/demo --target gateway
  - {check: reports-acceptance, settled: 'gateways["demo"].behind == ""'}

  - object patch gi/demo metadata.annotations.lb-policy=MAGLEV
  - check: reports-rejection
    hint: four-types
    settled: >-
      gateways["demo"].programmed.status == "False" && gateways["demo"].programmed.reason == "Rejected" &&
      gateways["demo"].programmed.message.contains("MAGLEV")
  - object patch gi/demo metadata.annotations.lb-policy=null
  - {check: recovers, settled: 'gateways["demo"].behind == ""', hint: which-version}

  - xds hold edge responses
  - object patch gi/demo metadata.annotations.lb-policy=RING_HASH
  - {check: waits-for-every-ack, settled: 'gateways["demo"].programmed.reason == "Pending"', hint: which-version}
  - xds step edge --count 3
  - {check: waits-for-every-ack, settled: 'gateways["demo"].programmed.reason == "Pending"', hint: four-types}
  - xds release edge
  - {check: reports-acceptance, settled: 'gateways["demo"].behind == ""'}

questions:
- {id: rollback, choices: [ack, nothing, nack]}
- {id: replicas, choices: [latest, first, each]}
