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
  setup: [crd install, controller start]
  run:
  - check: never-claims-early
    hint: status
    never: 'gateways.exists(g, gateways[g].claimed && gateways[g].serving.exists(m, m != instances[g].message))'
  - object create gi/demo spec.replicas=1 spec.message=hello
  - client start edge --node default/demo --target gateway
  - {check: comes-to-rest, settled: 'gateways["demo"].versions < 25 && api.writes[?"controller"].orValue(0) < 25', hint: version}
  - {check: serves, settled: 'gateways["demo"].behind in ["", "status"]'}
  - {check: reports, settled: 'gateways["demo"].behind == ""', hint: status}
  - object delete pod/demo-1
  - {check: serves, settled: 'gateways["demo"].behind in ["", "status"]', hint: version}

  # First the Pods are late, and then the client is.
  - watch hold pods
  - object patch gi/demo spec.message=bye
  - xds hold edge responses
  - watch release pods
  - xds release edge
  - {check: serves, settled: 'gateways["demo"].behind in ["", "status"]', hint: version}
  - {check: reports, settled: 'gateways["demo"].behind == ""', hint: status}

  - object delete gi/demo
  - check: withdraws
    hint: deletion
    settled: >-
      !("default/demo" in snapshots) || !("EDS" in snapshots["default/demo"].types) ||
      snapshots["default/demo"].types.EDS.resources.all(r, snapshots["default/demo"].types.EDS.resources[r].targets.size() == 0)
  - object create gi/demo spec.replicas=2 spec.message=back
  - {check: serves, settled: 'gateways["demo"].behind in ["", "status"]', hint: deletion}

  - object create gi/shop spec.replicas=1 spec.message=open
  - client start till --node default/shop --target gateway
  - {check: weathers-the-storm, settled: 'gateways.all(g, gateways[g].behind == "")'}
  - {check: weathers-the-storm, do: storm 7, hint: storm}

questions:
- {id: missed, choices: [replay, state, resync]}
- {id: counter, choices: [loop, stale, harmless]}
