id: xds/three-steps
number: 4
minutes: 20
core: true
parts: [xds]
files: [publish.go]
steps:
- id: build
  view: references
  predict:
    choices: [both, address, neither]
    observed: 'publishes[0].error == "" ? "neither" : publishes[1].error == "" ? "address" : "both"'
  setup:
  - backend start blue green
  run:
  - try: xds publish edge-a address.yaml --version v1
  - settled: 'publishes[0].error.contains("unknown resource type") && !("edge-a" in snapshots)'
  - xds publish edge-a nonsense.yaml --version v2
  - settled: 'snapshots["edge-a"].types.CDS.version == "v2"'

- id: good
  fresh: starter
  setup:
  - backend start blue green
  run:
  - xds publish edge-a shop.yaml blue.yaml --version v1
  - client start old --node edge-a
  - client request old --until blue
  - settled: 'snapshots["edge-a"].consistent'

- id: replace
  predict:
    choices: [v1, v2]
    observed: 'snapshots["edge-a"].types.CDS.version'
  run:
  - xds publish edge-a shop.yaml --version v2
  - client start new --node edge-a
  - client request new
  - settled: '!snapshots["edge-a"].consistent && publishes[1].error == "" && replies["new"] == "error"'

- id: no-wait
  view: sync old
  fresh: starter
  predict:
    choices: [waits, error, returns-nil]
    observed: 'publishes[1].error == "" ? "returns-nil" : "error"'
  setup:
  - backend start blue green
  - xds publish edge-a shop.yaml blue.yaml --version v1
  - client start old --node edge-a
  - client request old --until blue
  run:
  - xds hold old responses
  - xds publish edge-a shop.yaml green.yaml --version v2
  - client request old
  - settled: 'replies["old"] == "blue" && clients["edge-a"].types.EDS.acked == "v1" && clients["edge-a"].held.size() == 4'

- id: fix
  view: references
  exercise: true
  run:
  - backend start blue green
  - {check: good-is-published, do: xds publish edge-a shop.yaml blue.yaml --version v1}
  - {check: good-is-published, settled: 'snapshots["edge-a"].types.EDS.version == "v1"'}
  - client start old --node edge-a
  - client request old --until blue

  - try: xds publish edge-a shop.yaml --version v2
  - {check: bad-is-never-served, settled: '!events.exists(e, e.kind == "response" && e.version == "v2")', hint: order}
  - {check: last-good-is-kept, settled: 'snapshots["edge-a"].types.EDS.version == "v1"', hint: keep}
  - {check: caller-is-told, settled: 'publishes[1].error != ""'}
  - try: xds publish edge-a shop.yaml blue.yaml address.yaml --version v3
  - {check: last-good-is-kept, settled: 'snapshots["edge-a"].types.EDS.version == "v1"', hint: keep}
  - {check: caller-is-told, settled: 'publishes[2].error != ""'}

  - {check: good-is-published, do: xds publish edge-a shop.yaml green.yaml --version v4}
  - {check: good-is-published, settled: 'clients["edge-a"].types.EDS.acked == "v4"'}
  - client request old --until green

questions:
- id: nil-means
  choices: [stored, sent, accepted]
- id: first
  choices: [empty, error, waits]
