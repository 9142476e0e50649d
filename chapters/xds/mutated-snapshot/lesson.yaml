id: xds/mutated-snapshot
number: 13
minutes: 20
core: true
parts: [xds]
files: [move.go]
steps:
- id: serve
  view: xds EDS old
  setup:
  - backend start blue green
  run:
  - xds publish edge-a shop.yaml blue.yaml --version v1
  - client start old --node edge-a --subscriber --delta
  - settled: 'cel.bind(r, snapshots["edge-a"].types.EDS.resources["orders"], r.deltaDigest != "" && r.deltaDigest == r.digest)'

- id: edit
  predict:
    choices: [blue, green]
    observed: 'replies["new"]'
  run:
  - xds move edge-a orders green --in-place
  - client start new --node edge-a
  - client request new
  - settled: 'publishes[1].calls == [] && replies["new"] == "green" && clients["edge-a"].types.EDS.acked == "v1"'

- id: delta
  predict:
    choices: [green, nothing]
    observed: 'clients["edge-a"].types.EDS.stale ? "nothing" : "green"'
  run:
  - client reconnect old
  - settled: 'clients["edge-a"].name == "old" && clients["edge-a"].types.EDS.stale'
  - settled: 'cel.bind(r, snapshots["edge-a"].types.EDS.resources["orders"], r.deltaDigest != r.digest)'

- id: new-version
  fresh: starter
  setup:
  - backend start blue green
  - xds publish edge-a shop.yaml blue.yaml --version v1
  - client start old --node edge-a
  run:
  - xds move edge-a orders green --version v2
  - client request old --until green
  - settled: 'mutations.exists(m, m.version == "v1" && m.name == "orders")'

- id: fix
  exercise: true
  run:
  - backend start blue green
  - xds publish edge-a shop.yaml blue.yaml --filler 1 --version v1
  - client start old --node edge-a
  - xds move edge-a orders green --version v2
  - {check: published-is-untouched, settled: 'mutations == []', hint: whose-message}
  - {check: move-arrives, settled: 'clients["edge-a"].types.EDS.holds["orders"].targets == ["green"] && !clients["edge-a"].stale'}
  - {check: rest-is-kept, settled: 'publishes[1].changed == 1'}
  - client request old --until green
  - xds move edge-a orders blue --version v3
  - {check: published-is-untouched, settled: 'mutations == []', hint: whose-message}
  - {check: move-arrives, settled: 'clients["edge-a"].types.EDS.holds["orders"].targets == ["blue"]'}
  - client request old --until blue

questions:
- id: lock
  choices: [own-mutex, not-covered, same-goroutine]
- id: share
  choices: [clone-all, share, clone-once]
