id: xds/store-then-notify
number: 8
minutes: 20
core: true
parts: [xds]
files: [publish.go]
steps:
- id: serve
  view: sync old
  # In ADS mode the cache answers watches in a fixed order, so the break is always the same.
  setup: [xds restart --ads, backend start blue green]
  run:
  - xds publish edge-a shop.yaml blue.yaml --version v1
  - client start old --node edge-a
  - client request old --until blue
  - settled: 'size(watches) == 4'

- id: cancel
  predict:
    choices: [old, mixed, new]
    observed: 'snapshots["edge-a"].types.all(t, snapshots["edge-a"].types[t].version == "v2") ? "new" : snapshots["edge-a"].types.CDS.version == "v2" ? "mixed" : "old"'
  run:
  - try: xds publish edge-a shop.yaml green.yaml --version v2 --cancel-after 1
  - settled: 'publishes[1].calls[0].error == "context canceled" && snapshots["edge-a"].types.EDS.version == "v2"'
  - settled: 'clients["edge-a"].types.CDS.acked == "v2" && clients["edge-a"].types.EDS.acked == "v1" && clients["edge-a"].types.EDS.parked'

- id: newcomer
  view: xds EDS
  predict: {choices: [blue, green], observed: 'replies["new"]'}
  run:
  - client start new --node edge-a
  - client request new
  - client request old
  - settled: 'replies["new"] == "green" && replies["old"] == "blue"'

- id: again
  view: sync old
  predict:
    choices: [none, rest, all]
    observed: 'publishes[2].woken == 0 ? "none" : publishes[2].woken == 3 ? "rest" : "all"'
  run:
  - xds publish edge-a shop.yaml green.yaml --version v2
  - client request old --until green
  - settled: 'publishes[2].woken == 3 && streams.all(s, !s.stale)'

- id: fix
  exercise: true
  view: sync two
  setup: [xds restart --ads, backend start blue green]
  run:
  - {check: ordinary-publish, do: xds publish edge-a shop.yaml blue.yaml --version v1}
  - client start one --node edge-a --subscriber
  - client start two --node edge-a --subscriber
  - {check: ordinary-publish, settled: 'streams.all(s, s.types.EDS.acked == "v1")'}

  - try: xds publish edge-a shop.yaml green.yaml --version v2 --cancel-after 1
  - {check: nobody-left-behind, hint: what-is-left, settled: '"edge-a" in snapshots && streams.all(s, !s.stale && s.types.all(t, s.types[t].parked))'}
  - {check: result-is-true, hint: two-ways, settled: '(command.error == "") == (snapshots["edge-a"].types.EDS.resources["orders"].targets == ["green"])'}

  # This time the context ends after the first client's endpoints, and before the second's.
  - {check: ordinary-publish, do: xds publish edge-a shop.yaml blue.yaml --version v3}
  - try: xds publish edge-a shop.yaml green.yaml --version v4 --cancel-after 3
  - {check: nobody-left-behind, hint: what-is-left, settled: '"edge-a" in snapshots && streams.all(s, !s.stale && s.types.all(t, s.types[t].parked))'}
  - {check: result-is-true, hint: two-ways, settled: '(command.error == "") == (snapshots["edge-a"].types.EDS.resources["orders"].targets == ["green"])'}
  - {check: can-give-up, hint: a-new-context, settled: 'publishes.all(p, p.calls.all(c, c.cancellable))'}

questions:
- id: read-back
  choices: [stored, notified, accepted]
- id: no-deadline
  choices: [that-client, that-key, every-key]
