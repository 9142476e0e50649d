id: gateway/programmed
number: 2
minutes: 25
parts: [gateway, controller, xds]
files: [programmed.go]
waive: [handles-errors] # the answer makes no call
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
  goal:
    reached: 'gateways.exists(g, gateways[g].falseClaim && gateways[g].rejection != "")'
    other: [object patch gi/demo metadata.annotations.lb-policy=MAGLEV]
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
  vary: {now: name, old: name, bad: name, why: name}
  run:
  - crd install
  # In this order of types, a half-delivered snapshot is the same on every run.
  - xds restart --ads --ordered
  - controller start
  - object create gi/demo spec.replicas=1 spec.message=hello
  - {check: waits-for-every-ack, settled: '!gateways["demo"].claimed', hint: four-types}
  - client start edge --node default/demo --target gateway
  - {check: reports-acceptance, settled: 'gateways["demo"].behind == ""'}

  # The Cluster is refused while the other types are still on their way.
  - xds hold edge responses
  - object patch gi/demo metadata.annotations.lb-policy=MAGLEV
  - {check: waits-for-every-ack, settled: 'gateways["demo"].programmed.reason == "Pending"', hint: which-version}
  - xds step edge
  - &rejected
    check: reports-rejection
    hint: four-types
    settled: >-
      gateways["demo"].programmed.status == "False" && gateways["demo"].programmed.reason == "Rejected" &&
      gateways["demo"].programmed.message.contains("MAGLEV")
  - xds release edge
  - *rejected

  - xds hold edge responses
  - object patch gi/demo metadata.annotations.lb-policy=null
  - {check: recovers, settled: 'gateways["demo"].programmed.reason == "Pending"', hint: which-version}
  - xds release edge
  - {check: reports-acceptance, settled: 'gateways["demo"].behind == ""'}

  - xds hold edge responses
  - object patch gi/demo metadata.annotations.lb-policy=RING_HASH
  - xds step edge --count 3
  - {check: waits-for-every-ack, settled: 'gateways["demo"].programmed.reason == "Pending"', hint: four-types}
  - xds release edge
  - {check: reports-acceptance, settled: 'gateways["demo"].behind == ""'}

  # What grpc-go cannot be made to say here: each type in turn is the odd one out.
  - each:
    - {odd: LDS, one: RDS, two: CDS, three: EDS}
    - {odd: RDS, one: CDS, two: EDS, three: LDS}
    - {odd: CDS, one: EDS, two: LDS, three: RDS}
    - {odd: EDS, one: LDS, two: RDS, three: CDS}
    shuffle: true
    run:
    - programmed ${now} ${one}=${now} ${two}=${now} ${three}=${now}
    - {check: any-answers, settled: 'command.output.startsWith("Programmed=False Pending")', hint: which-version}
    - programmed ${now} ${one}=${now} ${two}=${now} ${three}=${now} ${odd}=${now}0
    - {check: any-answers, settled: 'command.output.startsWith("Programmed=False Pending")', hint: which-version}
    - programmed ${now} ${one}=${now} ${two}=${now} ${three}=${now} ${odd}=${old},${bad}
    - {check: any-answers, settled: 'command.output.startsWith("Programmed=False Pending")', hint: which-version}
    - programmed ${now} ${one}=${now} ${two}=${now} ${three}=${now} ${odd}=${old},${now} --reason ${why}
    - check: any-nack
      hint: four-types
      settled: 'command.output.startsWith("Programmed=False Rejected") && command.output.contains("${why} ${odd} ${now}")'
    - programmed ${now} ${one}=${now} ${two}=${now} ${three}=${now} ${odd}=${now},${now} --reason ${why}
    - check: any-nack
      hint: four-types
      settled: 'command.output.startsWith("Programmed=False Rejected") && command.output.contains("${why} ${odd} ${now}")'
    - programmed ${now} ${one}=${old},${bad} ${odd}=${old},${now} --reason ${why}
    - check: any-nack
      hint: four-types
      settled: 'command.output.startsWith("Programmed=False Rejected") && command.output.contains("${why} ${odd} ${now}")'
    # Versions have no order, and a reason may be anything, or nothing.
    - programmed ${now} ${one}=${old},0 ${odd}=${old},${now}0
    - {check: any-answers, settled: 'command.output.startsWith("Programmed=False Pending")', hint: which-version}
    - "programmed ${now} ${odd}=${old},${now} --reason 'error: ${bad}, ${why}'"
    - check: any-nack
      hint: four-types
      settled: 'command.output.startsWith("Programmed=False Rejected") && command.output.contains("error: ${bad}, ${why} ${odd} ${now}")'
    - programmed ${now} ${odd}=${old},${now} --reason ''
    - {check: any-nack, settled: 'command.output.startsWith("Programmed=False Rejected")', hint: four-types}

questions:
- {id: rollback, choices: [ack, nothing, nack]}
- {id: replicas, choices: [latest, first, each]}
