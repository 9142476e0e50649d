id: xds/unchanged-version
number: 2
minutes: 15
core: true
parts: [xds]
files: [version.go]
steps:
- id: serve
  view: xds EDS
  run:
  - backend start blue green
  - xds publish edge-a shop.yaml blue.yaml --version release-17
  - client start old --node edge-a
  - client request old --until blue
  - settled: 'watches.exists(w, w.type == "EDS" && w.version == "release-17")'

- id: break
  predict: {choices: [blue, green, error], observed: 'replies["old"]'}
  goal:
    reached: 'streams.exists(s, s.name == "old" && s.types.EDS.stale && s.types.EDS.acked == snapshots["edge-a"].types.EDS.version)'
    other:
    - xds publish edge-a shop.yaml blue.yaml --version mine
    - xds publish edge-a shop.yaml green.yaml --version mine
  run:
  - xds publish edge-a shop.yaml green.yaml --version release-17
  - client request old
  - settled: 'replies["old"] == "blue" && clients["edge-a"].types.EDS.stale && publishes[1].woken == 0'

- id: newcomer
  predict: {choices: [blue, green], observed: 'replies["new"]'}
  run:
  - client start new --node edge-a
  - client request new
  - client request old
  - settled: 'replies["new"] == "green" && replies["old"] == "blue"'
  - settled: 'streams.all(s, s.types.EDS.acked == "release-17" && s.stale == (s.name == "old"))'

- id: bump
  run:
  - xds publish edge-a shop.yaml green.yaml --version release-18
  - client request old --until green
  - settled: 'streams.all(s, !s.stale) && publishes[2].woken == 8'

- id: fix
  exercise: true
  run:
  - backend start blue green
  - xds publish edge-a shop.yaml blue.yaml
  - client start old --node edge-a
  - {check: first-snapshot-served, settled: 'clients["edge-a"].types.EDS.acked != "" && !clients["edge-a"].stale'}
  - client request old --until blue

  - xds publish edge-a shop.yaml green.yaml
  - client request old
  - {check: old-client-updated, settled: '!clients["edge-a"].stale', hint: what-wakes-a-watch}
  - client request old --until green

  # Only the route differs this time.
  - xds publish edge-a shop-timeout.yaml green.yaml
  - {check: every-type-counts, settled: '!clients["edge-a"].stale', hint: two-ways}

  - xds publish edge-a shop.yaml blue.yaml
  - {check: old-client-updated, settled: '!clients["edge-a"].stale', hint: what-wakes-a-watch}
  - client request old --until blue
  - check: one-meaning-per-version
    hint: two-ways
    settled: 'publishes.all(a, publishes.all(b, a.version != b.version || a.after.all(t, a.after[t].digest == b.after[t].digest)))'

questions:
- id: rollback
  choices: [ignored, sent, refused]
- id: evidence
  choices: [versions, error, content]
