id: xds/make-before-break
number: 16
minutes: 30
parts: [xds]
files: [rollout.go]
steps:
- id: serve
  view: sync
  setup: [xds restart --ads --ordered, backend start blue green]
  run:
  - xds publish edge-a listener.yaml to-blue.yaml has-blue.yaml
  - client start edge-a --subscriber
  - settled: '!clients["edge-a"].stale && size(clients["edge-a"].dangling) == 0'

- id: swap
  predict:
    choices: [blue, green, nowhere]
    observed: 'size(clients["edge-a"].dangling) > 0 ? "nowhere" : clients["edge-a"].types.RDS.holds["shop-routes"].targets[0]'
  run:
  - xds hold edge-a responses
  - xds publish edge-a listener.yaml to-green.yaml has-green.yaml
  - xds step edge-a
  - settled: 'snapshots["edge-a"].consistent && clients["edge-a"].dangling.map(r, r.type + " " + r.name) == ["CDS blue"]'

- id: both
  fresh: starter
  setup:
  - backend start blue green
  - xds publish edge-a listener.yaml to-blue.yaml has-blue.yaml
  - client start edge-a --subscriber
  predict:
    choices: [nothing, cluster, endpoints]
    observed: 'size(clients["edge-a"].dangling) == 0 ? "nothing" : clients["edge-a"].dangling[0].type == "EDS" ? "endpoints" : "cluster"'
  run:
  - xds hold edge-a requests
  - xds publish edge-a listener.yaml to-green.yaml has-blue.yaml has-green.yaml
  - settled: 'clients["edge-a"].dangling.map(r, r.type + " " + r.name) == ["EDS green"]'

- id: three
  fresh: starter
  setup:
  - backend start blue green
  - xds publish edge-a listener.yaml to-blue.yaml has-blue.yaml
  - client start edge-a --subscriber
  run:
  - never: 'size(clients["edge-a"].dangling) > 0'
  - xds publish edge-a listener.yaml to-blue.yaml has-blue.yaml has-green.yaml
  - xds publish edge-a listener.yaml to-green.yaml has-blue.yaml has-green.yaml
  - xds publish edge-a listener.yaml to-green.yaml has-green.yaml
  - settled: '!clients["edge-a"].stale && clients["edge-a"].types.CDS.holds.map(name, name) == ["green"]'

- id: fix
  exercise: true
  setup: [backend start blue green]
  run:
  - xds publish edge-a listener.yaml to-blue.yaml has-blue.yaml
  - client start edge-a --subscriber
  - {check: first-snapshot-served, settled: '"blue" in clients["edge-a"].types.EDS.holds && size(clients["edge-a"].types.RDS.holds) == 1'}

  - xds hold edge-a requests
  - xds publish edge-a listener.yaml to-green.yaml has-green.yaml
  - {check: route-waits, hint: a-state-machine, settled: 'clients["edge-a"].types.RDS.holds["shop-routes"].targets == ["blue"]'}
  - check: route-waits
    hint: which-ack
    never: >-
      cel.bind(t, clients["edge-a"].types, t.RDS.holds["shop-routes"].targets == ["green"] &&
      !("green" in t.CDS.confirmed && "green" in t.EDS.confirmed))
  - check: old-cluster-waits
    hint: a-state-machine
    never: 'cel.bind(t, clients["edge-a"].types, t.RDS.confirmed["shop-routes"].targets == ["blue"] && !("blue" in t.CDS.holds))'
  - xds step edge-a --count 50
  - xds release edge-a
  - check: rollout-finishes
    hint: versions
    settled: 'cel.bind(t, clients["edge-a"].types, t.RDS.holds["shop-routes"].targets == ["green"] && t.CDS.holds.map(name, name) == ["green"])'

  - xds publish edge-b listener.yaml to-blue.yaml has-blue.yaml
  - client start edge-b --subscriber
  - xds publish edge-b listener.yaml to-green-invalid.yaml has-green.yaml
  - {check: nack-stops-it, hint: which-ack, settled: 'size(clients["edge-b"].dangling) == 0 && "blue" in clients["edge-b"].types.CDS.holds'}
  - client stop edge-b

questions:
- id: many
  choices: [first, every, delay]
- id: named
  choices: [same, refuses, never-asks]
