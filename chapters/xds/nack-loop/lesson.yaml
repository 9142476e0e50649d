id: xds/nack-loop
number: 14
minutes: 25
parts: [xds]
files: [rollback.go]
steps:
- id: serve
  view: sync old
  setup: [backend start blue green]
  run:
  - xds publish edge-a shop.yaml blue.yaml --version v1
  - client start old --node edge-a
  - client request old --until blue
  - settled: 'clients["edge-a"].types.all(t, clients["edge-a"].types[t].acked == "v1")'

- id: reject
  predict:
    choices: [waits, closes, resends]
    observed: '"old" in disconnected ? "closes" : clients["edge-a"].types.CDS.looping ? "resends" : "waits"'
  run:
  - xds publish edge-a shop-maglev.yaml blue.yaml --version v2
  - client request old
  - settled: 'publishes[1].error == "" && replies["old"] == "blue"'
  - settled: 'cel.bind(t, clients["edge-a"].types, t.CDS.looping && t.CDS.claimed == "v1" && t.CDS.sent == "v2" && t.EDS.acked == "v2")'

- id: newcomer
  view: sync new
  predict: {choices: [blue, error], observed: 'replies["new"]'}
  run:
  - client start new --node edge-a
  - client request new
  - settled: 'replies["new"] == "error" && size(clients["edge-a"].types.CDS.holds) == 0'

- id: roll-back
  view: sync old
  run:
  - xds publish edge-a shop.yaml blue.yaml --version v1
  - client request new --until blue
  - settled: 'streams.all(s, !s.stale && s.types.CDS.parked)'

- id: fix
  exercise: true
  view: sync
  # A fixed order of types puts two ACKs of each bad snapshot before its NACK.
  setup: [xds restart --ads --ordered, backend start blue green]
  run:
  - xds publish edge-a shop.yaml blue.yaml --version v1
  - client start edge-a --subscriber
  - xds publish edge-a shop.yaml green.yaml --version v2
  - {check: good-snapshots-stay, settled: 'clients["edge-a"].types.EDS.holds["orders"].targets == ["green"]'}

  - xds publish edge-a shop.yaml blue.yaml admin.yaml --version v3
  - {check: loop-ends, hint: what-ends-it, settled: '!clients["edge-a"].stale && clients["edge-a"].types.LDS.parked'}
  - {check: back-to-last-good, hint: history, settled: 'clients["edge-a"].types.EDS.holds["orders"].targets == ["green"]'}

  # The NACK of v4 arrives after v5 has replaced it.
  - xds hold edge-a requests
  - xds publish edge-a shop.yaml green.yaml admin.yaml --version v4
  - xds publish edge-a shop.yaml blue.yaml --version v5
  - xds release edge-a
  - {check: late-nack-ignored, hint: which-version, settled: '!clients["edge-a"].stale && clients["edge-a"].types.EDS.holds["orders"].targets == ["blue"]'}

  - xds hold edge-a requests
  - xds publish edge-a shop.yaml green.yaml admin.yaml --version v6
  - xds publish edge-a shop.yaml green.yaml admin.yaml --version v7
  - xds release edge-a
  - check: two-bad-in-a-row
    hint: history
    settled: '!clients["edge-a"].stale && clients["edge-a"].types.LDS.parked && clients["edge-a"].types.EDS.holds["orders"].targets == ["blue"]'

questions:
- id: version-info
  choices: [rejected, accepted, empty]
- id: shared-key
  choices: [everyone, that-one, nobody]
