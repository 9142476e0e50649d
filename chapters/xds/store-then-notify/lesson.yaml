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
  goal:
    reached: 'publishes.exists(p, p.error.contains("context canceled")) && streams.exists(s, s.stale)'
    other:
    - xds publish edge-a shop.yaml green.yaml --version mine
    - try: xds publish edge-a shop.yaml blue.yaml --version back --cancel-after 1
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
  vary: {key: name, other: name, v: name, late: 4..7}
  setup: [xds restart --ads, backend start blue green]
  run:
  - {check: ordinary-publish, do: 'xds publish ${key} shop-envoy.yaml blue.yaml --version ${v}'}
  - client start one --node ${key} --subscriber
  - client start two --node ${key} --subscriber
  - {check: ordinary-publish, settled: 'streams.all(s, s.types.EDS.acked == "${v}")'}
  - try: xds publish ${key} shop-envoy.yaml green.yaml address.yaml --version ${v}-bad
  - {check: unbuilt-is-reported, settled: 'command.error != "" && snapshots["${key}"].types.EDS.version == "${v}"'}

  # program.go fails every SetSnapshot of these publishes. The second is stored all the same, and is then tried again.
  - try: xds publish ${key} shop-envoy.yaml green.yaml --version jammed
  - {check: failure-is-reported, hint: two-ways, settled: 'command.error != ""'}
  - try: xds publish ${key} shop-envoy.yaml green.yaml --version jammed-halfway --cancel-after 1
  - {check: failure-is-reported, hint: two-ways, settled: 'command.error != ""'}
  - {check: second-try-arrives, do: 'xds publish ${key} shop-envoy.yaml green.yaml --version jammed-halfway'}
  - {check: second-try-arrives, hint: what-is-left, settled: 'streams.all(s, s.types.all(t, s.types[t].acked == "jammed-halfway"))'}

  # The context ends after a Cluster, between the two clients' endpoints, and in a key's very first publish.
  - client start newcomer --node ${other} --subscriber
  - each:
    - {under: '${key}', after: '1'}
    - {under: '${other}', after: '1'}
    - {under: '${key}', after: '2', v: overdue} # program.go puts its deadline in the past
    - {under: '${key}', after: '3'}
    - {under: '${key}', after: '${late}'}
    run:
    - {check: ordinary-publish, do: 'xds publish ${key} shop-envoy.yaml blue.yaml --version ${under}-${after}a'}
    - check: ordinary-publish
      settled: 'snapshots["${key}"].types.EDS.version == "${under}-${after}a"'
    - check: nobody-left-behind
      try: xds publish ${under} shop-envoy.yaml green.yaml --version ${v}-${after}b --cancel-after ${after}
    - check: nobody-left-behind
      hint: what-is-left
      settled: >-
        "${under}" in snapshots && streams.all(s, s.key != "${under}" ||
          s.types.all(t, s.types[t].parked && s.types[t].acked == snapshots["${under}"].types[t].version) && !s.stale)
    - check: result-is-true
      hint: two-ways
      settled: >-
        snapshots["${under}"].types.EDS.resources["orders"].targets == [command.error == "" ? "green" : "blue"] &&
        (command.error != "" || snapshots["${under}"].types.EDS.version == "${v}-${after}b")
    - {check: can-give-up, hint: a-new-context, settled: 'publishes.all(p, p.calls.all(c, c.bounded))'}

questions:
- id: read-back
  choices: [stored, notified, accepted]
- id: no-deadline
  choices: [that-client, that-key, every-key]
