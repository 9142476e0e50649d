id: xds/node-hash
number: 6
minutes: 15
core: true
parts: [xds]
files: [hash.go]
steps:
- id: by-id
  view: nodes
  setup:
  - backend start blue green
  run:
  - xds restart --hash id
  - xds publish edge-a shop.yaml blue.yaml --version v1
  - xds publish edge-b shop.yaml blue.yaml --version v1
  - client start edge-a --metadata tenant=team-red
  - client start edge-b --metadata tenant=team-red
  - settled: 'streams.size() == 2 && streams.all(s, s.key == s.node && s.types.EDS.acked == "v1")'

- id: break
  predict:
    choices: [served, error, waits]
    observed: 'clients["edge-a"].types.EDS.acked == "v2" ? "served" : "waits"'
  run:
  - xds restart --hash metadata.tenant
  - xds publish edge-a shop.yaml green.yaml --version v2
  - settled: 'streams.all(s, s.key == "team-red" && s.types.EDS.parked && s.types.EDS.acked == "v1") && publishes[publishes.size() - 1].woken == 0'

- id: group
  run:
  - xds clear edge-a
  - xds publish team-red shop.yaml green.yaml --version v2
  - client start edge-c --metadata tenant=team-red
  - settled: 'snapshots.size() == 1 && streams.size() == 3 && streams.all(s, s.types.EDS.acked == "v2")'

- id: empty
  predict:
    choices: [refused, own-id, empty-key]
    observed: 'clients["stray"].key == "" ? "empty-key" : "own-id"'
  run:
  - xds publish '' shop.yaml blue.yaml --version v3
  - client start stray
  - client start nobody --node '' --subscriber
  - settled: 'streams.filter(s, s.key == "").map(s, s.types.CDS.acked) == ["v3", "v3"]'

- id: fix
  exercise: true
  run:
  - backend start blue green
  - xds publish team-red shop.yaml blue.yaml --version red-1
  - xds publish team-teal shop.yaml green.yaml --version teal-1
  - client start edge-a --node-cluster edge --metadata tenant=team-red
  - client start edge-b --node-cluster edge --metadata tenant=team-red
  - client start edge-c --node-cluster edge --metadata tenant=team-teal
  - {check: grouped-by-tenant, settled: 'streams.all(s, s.key == s.metadata["tenant"])', hint: metadata}
  - client request edge-b --until blue
  - client request edge-c --until green
  - client start stray --node team-red
  - client start blank --metadata tenant=
  - client start nobody --node '' --subscriber
  - {check: strays-kept-apart, settled: 'streams.all(s, s.name.startsWith("edge-") || s.key == "unassigned")', hint: no-tenant}

questions:
- id: cost
  choices: [streams, snapshots, both]
- id: canary
  choices: [set-by-id, finer-key, second-version]
