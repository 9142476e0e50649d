id: xds/node-hash
number: 6
minutes: 15
core: true
parts: [xds]
files: [hash.go]
waive: [handles-errors]
steps:
- id: by-id
  view: nodes
  setup:
  - backend start blue green
  run:
  - xds restart --hash id
  - xds publish edge-a shop-envoy.yaml blue.yaml --version v1
  - xds publish edge-b shop-envoy.yaml blue.yaml --version v1
  - client start edge-a --subscriber --metadata tenant=team-red
  - client start edge-b --subscriber --metadata tenant=team-red
  - settled: 'streams.size() == 2 && streams.all(s, s.key == s.node && s.types.EDS.acked == "v1")'

- id: break
  predict:
    choices: [served, error, waits]
    noCode: true
    observed: 'clients["edge-a"].types.EDS.acked == "v2" ? "served" : "waits"'
  setup: [xds restart --hash metadata.tenant]
  run:
  - xds publish edge-a shop-envoy.yaml green.yaml --version v2
  - settled: 'streams.all(s, s.key == "team-red" && s.types.EDS.parked && s.types.EDS.acked == "v1") && publishes[publishes.size() - 1].woken == 0'

- id: group
  goal:
    reached: 'streams.size() > 1 && streams.all(s, s.key == "team-red" && s.types.EDS.holds["orders"].targets == ["green"])'
    other: [xds publish team-red green.yaml shop-envoy.yaml --version mine]
  run:
  - xds clear edge-a
  - xds publish team-red shop-envoy.yaml green.yaml --version v2
  - client start edge-c --subscriber --metadata tenant=team-red
  - settled: 'snapshots.size() == 1 && streams.size() == 3 && streams.all(s, s.types.EDS.acked == "v2")'

- id: empty
  predict:
    choices: [refused, own-id, empty-key]
    noCode: true
    observed: 'clients["stray"].key == "" ? "empty-key" : "own-id"'
  goal:
    reached: 'streams.exists(s, !("tenant" in s.metadata) && s.types.CDS.holds.size() > 0)'
    other: [client start lost --subscriber]
  setup:
  - xds publish '' shop-envoy.yaml blue.yaml --version v3
  run:
  - client start stray --subscriber
  - client start nobody --node '' --subscriber
  - settled: 'streams.filter(s, s.key == "").map(s, s.types.CDS.acked) == ["v3", "v3"]'

- id: fix
  exercise: true
  vary: {red: name, teal: name, id: name}
  run:
  - backend start blue green
  - xds publish ${red} shop-envoy.yaml blue.yaml --version v1
  - xds publish ${teal} shop-envoy.yaml green.yaml --version v1
  - each:
    - {client: edge-a, tenant: '${red}'}
    - {client: edge-b, tenant: '${teal}'}
    run:
    - client start ${client} --subscriber --node-cluster edge --metadata tenant=${tenant}
    - {check: grouped-by-tenant, hint: metadata, settled: 'clients["${client}"].key == "${tenant}"'}

  # One id comes back with one tenant after another.
  - each: ['${red}', '${red}-2', 'Team ${teal}', ' ${red} ', '${red}/eu.west_1', '财务', '7', '${id}', 'a-tenant-whose-name-is-longer-than-sixty-four-bytes-and-ends-in-${teal}']
    shuffle: true
    run:
    - client start ${id} --subscriber --metadata 'tenant=${it}' --metadata app=${teal} --metadata zone=${red}
    - {check: grouped-by-tenant, hint: metadata, settled: 'clients["${id}"].key == ${it:json}'}
    - client stop ${id}
  - client start ${id} --subscriber --node '' --metadata tenant=${teal}
  - each: [{it: '${teal}'}]
    run:
    - {check: grouped-by-tenant, hint: metadata, settled: 'streams.exists(s, s.name == "${id}" && s.key == "${it}")'}
  - client stop ${id}

  - each:
    - --node edge-a
    - --node ${red} --node-cluster ${teal}
    - --metadata tenant=
    - --metadata Tenant=${red} --metadata tenant-id=${red} --metadata team=${teal}
    run:
    - client start stray --subscriber ${it}
    - {check: strays-kept-apart, hint: no-tenant, settled: 'streams.filter(s, s.name == "stray").map(s, s.key) == ["unassigned"]'}
    - client stop stray
  - {check: no-node-kept-apart, hint: no-tenant, do: "client start nobody --subscriber --node ''"}
  - {check: no-node-kept-apart, hint: no-tenant, settled: 'streams.filter(s, s.name == "nobody").map(s, s.key) == ["unassigned"]'}

questions:
- id: cost
  choices: [snapshots, streams, both]
- id: canary
  choices: [set-by-id, second-version, finer-key]
