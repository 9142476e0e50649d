id: gateway/build-it
number: 4
minutes: 60
parts: [gateway, controller, xds]
files: [sync.go]
steps:
- id: calm
  view: gateway demo
  setup: [crd install, controller start]
  run:
  - object create gi/demo spec.replicas=1 spec.message=hello
  - client start edge --node default/demo --target gateway
  - client request edge --until hello
  - settled: 'gateways["demo"].behind == "status" && gateways["demo"].version == "gen-1"'

- id: break
  predict:
    choices: [snapshot, client, neither]
    observed: 'gateways["demo"].behind in ["snapshot", "client"] ? gateways["demo"].behind : "neither"'
  run:
  - object delete pod/demo-1
  - client request edge
  - settled: 'gateways["demo"].published == ["demo-2"] && gateways["demo"].accepted == ["demo-1"] && replies["edge"] == "error"'

- id: storm
  fresh: reference
  setup:
  - crd install
  - controller start
  - object create gi/demo spec.replicas=1 spec.message=hello
  - client start edge --node default/demo --target gateway
  run:
  - never: 'gateways.exists(g, gateways[g].claimed && gateways[g].serving.exists(m, m != instances[g].message))'
  - storm 1
  - settled: 'gateways["demo"].behind == "" && replies["edge"] == instances["demo"].message'

- id: build
  exercise: true
  view: gateway
  vary: {app: name, team: name, first: name, second: name}
  setup:
  - crd install
  # In this order of types, a half-delivered snapshot is the same on every run.
  - xds restart --ads --ordered
  - controller start
  run:
  - check: never-claims-early
    hint: status
    never: 'gateways.exists(g, gateways[g].claimed && gateways[g].serving.exists(m, m != instances[g].message))'
  - object create gi/${app} spec.replicas=1 spec.message=${first}
  - &honest {check: claims-only-what-is-true, settled: 'gateways.all(g, !gateways[g].falseClaim)', hint: status}
  - client start edge --node default/${app} --target gateway
  - {check: comes-to-rest, settled: 'gateways["${app}"].versions < 25 && api.writes[?"controller"].orValue(0) < 25', hint: version}
  - &serves {check: serves, settled: 'gateways["${app}"].behind in ["", "status"]', hint: version}
  - &reports {check: reports, settled: 'gateways["${app}"].behind == ""', hint: status}
  - object patch gi/${app} metadata.annotations.note=${second}
  - check: comes-to-rest
    hint: version
    settled: 'api.recent[api.recent.size() - 1].actor == "user" && trace.hops.all(h, !(h.kind in ["snapshot", "response"]))'

  # First the Pods are late, and then the client is, one type at a time.
  - watch hold pods
  - object patch gi/${app} spec.replicas=2
  - *honest
  - xds hold edge responses
  - watch release pods
  - *honest
  - xds step edge
  - *honest
  - xds release edge
  - *serves
  - *reports
  - watch hold pods
  - object patch gi/${app} spec.message=${second}
  - watch release pods
  - *serves
  - *reports

  # A policy changes the snapshot, and not the generation that was accepted.
  - xds hold edge responses
  - object patch gi/${app} metadata.annotations.lb-policy=MAGLEV
  - *honest
  - xds release edge
  - {check: follows-policy, settled: 'gateways["${app}"].behind == "rejected"', hint: version}
  - *honest
  - &rejected
    check: reports-rejection
    hint: status
    settled: 'gateways["${app}"].programmed.reason == "Rejected" && gateways["${app}"].programmed.message.contains("MAGLEV")'
  - object patch gi/${app} metadata.annotations.lb-policy=null
  - *serves
  - *reports

  # The first version of one process must not stand for other content in the next.
  - xds restart
  - controller pause
  - object delete pod/${app}-3
  - code restart
  - controller resume
  - {check: survives-a-restart, settled: 'gateways["${app}"].behind == ""', hint: version}

  - object delete gi/${app}
  - check: withdraws
    hint: deletion
    settled: >-
      !("default/${app}" in snapshots) || !("EDS" in snapshots["default/${app}"].types) ||
      snapshots["default/${app}"].types.EDS.resources.all(r, snapshots["default/${app}"].types.EDS.resources[r].targets.size() == 0)
  - object create gi/${app} spec.replicas=2 spec.message=${first}
  - {check: serves, settled: 'gateways["${app}"].behind in ["", "status"]', hint: deletion}
  - object patch gi/${app} spec.replicas=0
  - *serves
  - *reports

  # The only Pod is lost during a NACK, and the store has not heard of the next.
  - object patch gi/${app} spec.replicas=1 metadata.annotations.lb-policy=MAGLEV
  - watch hold pods
  # On kind, the Deployment has a Pod of its own, which has a longer name and events of its own.
  - pod delete ${app}-?
  - watch step pods --deletion
  - {check: drops-the-last-pod, settled: 'gateways["${app}"].published == []'}
  - *rejected
  - watch release pods
  - object patch gi/${app} metadata.annotations.lb-policy=null
  - object delete deployment/${app}
  - *serves

  # A namesake, beside a Pod that is no gateway's.
  - pod create ${team}/${first}
  - object create gi/${team}/${app} spec.replicas=1 spec.message=${second}
  - client start till --node ${team}/${app} --target gateway
  - {check: each-gateway, settled: 'gateways.all(g, gateways[g].behind == "")'}
  - controller pause
  - object delete gi/${team}/${app}
  - code restart
  - controller resume
  - check: withdraws-after-a-restart
    hint: deletion
    settled: 'cel.bind(held, clients["${team}/${app}"].types.EDS.holds, held.all(r, held[r].targets.size() == 0))'
  - object create gi/${team}/${app} spec.replicas=1 spec.message=${second}
  - {check: each-gateway, settled: 'gateways.all(g, gateways[g].behind == "")'}
  - {check: weathers-the-storm, do: storm 7, hint: storm}

questions:
- {id: missed, choices: [replay, state, resync]}
- {id: counter, choices: [loop, stale, harmless]}
