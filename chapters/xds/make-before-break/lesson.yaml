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
  vary: {east: name, west: name, one: name, two: name, three: name, spare: name}
  setup: [backend start blue green]
  run:
  - each: [{key: '${east}', to: '${one}'}, {key: '${west}', to: '${two}'}]
    run:
    - xds publish ${key} listener.yaml route-to.yaml service.yaml
    - client start ${key} --subscriber
    - {check: first-snapshot-served, settled: '"${to}" in clients["${key}"].types.EDS.holds && size(clients["${key}"].types.RDS.holds) == 1'}

  # Two rollouts at once.
  - each: [{key: '${east}', from: '${one}', to: '${two}'}, {key: '${west}', from: '${two}', to: '${three}'}]
    run:
    - xds hold ${key} requests
    - xds publish ${key} listener.yaml route-to.yaml service.yaml
    - {check: route-waits, hint: a-state-machine, settled: 'clients["${key}"].types.RDS.holds["shop-routes"].targets == ["${from}"]'}
  - each: ['${east}', '${west}']
    run:
    - check: route-waits
      hint: which-ack
      never: >-
        cel.bind(t, clients["${it}"].types, t.RDS.holds["shop-routes"].targets.exists(name, !(name in t.CDS.confirmed && name in t.EDS.confirmed)))
    - check: old-cluster-waits
      hint: a-state-machine
      never: 'cel.bind(t, clients["${it}"].types, t.RDS.confirmed["shop-routes"].targets.exists(name, !(name in t.CDS.holds)))'
  - each: [{key: '${east}', to: '${two}'}, {key: '${west}', to: '${three}'}]
    shuffle: true
    run:
    - xds step ${key} --count 50
    - xds release ${key}
    - check: rollout-finishes
      hint: versions
      settled: 'cel.bind(t, clients["${key}"].types, t.RDS.holds["shop-routes"].targets == ["${to}"] && t.CDS.holds.map(name, name) == ["${to}"])'

  # A second rollout under one key, back to where it began.
  - each: [{key: '${east}', to: '${one}'}]
    run:
    - xds publish ${key} listener.yaml route-to.yaml service.yaml
    - check: rollout-finishes
      hint: versions
      settled: 'cel.bind(t, clients["${key}"].types, t.RDS.holds["shop-routes"].targets == ["${to}"] && t.CDS.holds.map(name, name) == ["${to}"])'

  - client stop ${east} ${west}

  - each:
    - {key: '${one}', to: '${two}', files: to-green-invalid.yaml has-green.yaml, what: RDS}
    - {key: '${two}', to: '${three}', files: to-green.yaml bad-endpoints.yaml, what: EDS}
    - {key: '${one}-2', to: '${two}', files: to-green.yaml has-green.yaml bad-tls.yaml, what: CDS}
    run:
    - xds publish ${key} listener.yaml route-to.yaml service.yaml
    - client start ${key} --subscriber
    - xds publish ${key} listener.yaml ${files}
    - {check: nack-stops-it, hint: which-ack, settled: 'clients["${key}"].types.RDS.holds["shop-routes"].targets == ["${to}"] && "${to}" in clients["${key}"].types.CDS.holds'}
    - client stop ${key}

  # The new Cluster stands between two that stay, and its name is part of the old one's.
  - each: [{key: '${east}-2', spare: 'z${two}', to: 'm${one}'}]
    run:
    - each: [{to: 'm${one}-old'}]
      run:
      - xds publish ${key} listener.yaml route-to.yaml has-green.yaml service.yaml spare.yaml
    - client start ${key} --subscriber
    - xds hold ${key} requests
    - check: route-waits
      hint: which-ack
      never: >-
        "${key}" in clients && cel.bind(t, clients["${key}"].types,
        t.RDS.holds["shop-routes"].targets.exists(name, !(name in t.CDS.confirmed && name in t.EDS.confirmed)))
    - xds publish ${key} listener.yaml route-to.yaml has-green.yaml service.yaml spare.yaml
    - xds step ${key} --count 50
    - client stop ${key}

  # The NACK of one release arrives when the next has begun, and a third has been refused.
  - each: [{key: '${west}-2', to: '${one}'}]
    run:
    - xds publish ${key} listener.yaml to-green.yaml has-green.yaml
    - client start ${key} --subscriber
    - xds hold ${key} requests
    - xds publish ${key} listener.yaml to-green.yaml bad-endpoints.yaml
    - xds publish ${key} listener.yaml route-to.yaml service.yaml has-green.yaml
    - {check: errors-returned, try: 'xds publish ${key} address.yaml --version unknown-type'}
    - {check: errors-returned, settled: 'command.error != ""'}
    - xds release ${key}
    - {check: carries-on, hint: which-ack, settled: 'clients["${key}"].types.RDS.holds["shop-routes"].targets == ["${to}"]'}
    - client stop ${key}

  # The ACKs of one release arrive, Clusters first, when the next has begun.
  - xds restart --ads --ordered
  - each: [{key: '${three}', to: '${one}'}]
    run:
    - xds publish ${key} listener.yaml route-to.yaml service.yaml spare.yaml
    - client start ${key} --subscriber
    - xds hold ${key} requests
    - xds publish ${key} listener.yaml route-to.yaml service.yaml spare.yaml
  - check: old-cluster-waits
    hint: which-ack
    never: 'cel.bind(t, clients["${three}"].types, t.RDS.confirmed["shop-routes"].targets.exists(name, !(name in t.CDS.holds)))'
  - each: [{key: '${three}', to: '${spare}'}]
    run:
    - xds publish ${key} listener.yaml route-to.yaml service.yaml
    - xds step ${key} --count 50
    - xds release ${key}
    - check: rollout-finishes
      hint: versions
      settled: 'cel.bind(t, clients["${key}"].types, t.RDS.holds["shop-routes"].targets == ["${to}"] && t.CDS.holds.map(name, name) == ["${to}"])'

  # Not every Cluster has endpoints of its own name.
  - each: [{key: '${three}', to: '${one}'}]
    run:
    - xds publish ${key} listener.yaml route-to.yaml static.yaml spare.yaml
    - {check: needs-no-endpoints, hint: which-ack, settled: 'clients["${key}"].types.RDS.holds["shop-routes"].targets == ["${to}"]'}
  - each: [{key: '${three}', to: '${two}'}]
    run:
    - xds publish ${key} listener.yaml route-to.yaml pooled.yaml
    - check: rollout-finishes
      hint: versions
      settled: 'cel.bind(t, clients["${key}"].types, t.RDS.holds["shop-routes"].targets == ["${to}"] && t.CDS.holds.map(name, name) == ["${to}"])'

  # The first key has no snapshot yet, and the second has one.
  - each: ['${spare}', '${three}']
    run:
    - {check: errors-returned, try: 'xds publish ${it} address.yaml --version unknown-type'}
    - {check: errors-returned, settled: 'command.error != ""'}
  - each: [{key: '${three}', to: '${spare}'}]
    run:
    - try: xds publish ${key} listener.yaml route-to.yaml service.yaml --cancel-after 1
    - {check: errors-returned, settled: 'command.error != "" || clients["${key}"].types.EDS.acked == snapshots["${key}"].types.EDS.version'}
    - check: errors-returned
      settled: 'command.error != "" || cel.bind(c, publishes[size(publishes) - 1].calls, size(c) == 0 || c[size(c) - 1].error == "")'

questions:
- id: many
  choices: [first, every, delay]
- id: named
  choices: [same, refuses, never-asks]
