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
  - xds publish edge-a shop-envoy.yaml blue.yaml --version v1
  - client start old --node edge-a --subscriber --delta
  - settled: 'cel.bind(r, snapshots["edge-a"].types.EDS.resources["orders"], r.deltaDigest != "" && r.deltaDigest == r.digest)'

- id: edit
  predict:
    choices: [blue, green]
    observed: 'clients["edge-a"].types.EDS.holds["orders"].targets[0]'
  goal:
    reached: 'mutations != [] && streams.exists(s, s.types.EDS.stale)'
    other:
    - xds publish edge-a shop-envoy.yaml green.yaml --version mine
    - xds move edge-a orders blue --in-place
  run:
  - xds move edge-a orders green --in-place
  - client start new --node edge-a --subscriber
  - settled: 'publishes[1].calls == [] && clients["edge-a"].types.EDS.holds["orders"].targets == ["green"] && clients["edge-a"].types.EDS.acked == "v1"'

- id: delta
  view: watches EDS
  predict:
    choices: [green, nothing]
    noCode: true
    observed: 'clients["edge-a"].types.EDS.stale ? "nothing" : "green"'
  run:
  - client reconnect old
  - settled: 'clients["edge-a"].name == "old" && clients["edge-a"].types.EDS.stale'
  - settled: 'cel.bind(r, snapshots["edge-a"].types.EDS.resources["orders"], r.deltaDigest != r.digest)'

- id: race
  view: xds EDS old
  fresh: starter
  predict:
    choices: [blue, green]
    observed: 'clients["edge-a"].types.EDS.holds["orders"].targets[0]'
  setup:
  - backend start blue green
  - xds publish edge-a shop.yaml blue.yaml --version v1
  - client start old --node edge-a
  run:
  - xds publish edge-a shop.yaml blue.yaml --version v2 --edit-after green
  - client request old --until green
  - settled: 'clients["edge-a"].types.EDS.acked == "v2" && publishes[1].calls.size() == 1 && mutations.exists(m, m.version == "v2")'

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
  vary: {key: name, app: name, v: name, weight: 2..9}
  run:
  - backend start blue green
  - xds publish edge-a shop.yaml blue.yaml --version v1
  - client start old --node edge-a
  - {check: move-arrives, do: xds move edge-a orders green --version v2}
  - {check: published-is-untouched, settled: 'mutations == []', hint: whose-message}
  - {check: move-arrives, settled: 'clients["edge-a"].types.EDS.holds["orders"].targets == ["green"] && clients["edge-a"].types.EDS.acked == "v2"'}
  - {check: rest-is-kept, settled: 'publishes[1].changed == 1'}

  # A Delta client makes the snapshot cache its digests.
  - each: [{first: blue, second: blue, factor: '120'}]
    run:
    - xds publish ${key} shop-envoy.yaml blue.yaml services.yaml --version v1
  - client start proxy --node ${key} --delta
  # The fifth move changes no port. Before the sixth, the key is published again with another policy.
  - each:
    - {n: '1', cluster: '${app}', to: green, orders: blue, first: green, second: blue, factor: '120', again: expected}
    - {n: '2', cluster: '${app}-2', to: green, orders: blue, first: green, second: green, factor: '120', again: expected}
    - {n: '3', cluster: orders, to: green, orders: green, first: green, second: green, factor: '120', again: expected}
    - {n: '4', cluster: '${app}', to: blue, orders: green, first: blue, second: green, factor: '120', again: expected}
    - {n: '5', cluster: '${app}', to: blue, orders: green, first: blue, second: green, factor: '120', again: expected}
    - {n: '6', cluster: '${app}', to: green, orders: green, first: green, second: green, factor: '150', again: '${key}'}
    run:
    - each: [{first: blue}]
      run:
      - xds publish ${again} shop-envoy.yaml ${orders}.yaml services.yaml --version again
    - xds publish expected shop-envoy.yaml ${orders}.yaml services.yaml --version any
    - {check: move-arrives, do: 'xds move ${key} ${cluster} ${to} --version ${v}-${n}'}
    - {check: published-is-untouched, settled: 'mutations == []', hint: deep}
    - check: move-arrives
      settled: >-
        snapshots["${key}"].types.EDS.version == "${v}-${n}" && !clients["${key}"].types.EDS.stale &&
        "${to}" in clients["${key}"].types.EDS.holds["${cluster}"].targets
    - check: only-ports-change
      hint: deep
      settled: 'snapshots["${key}"].types.EDS.resources["${cluster}"].digest == snapshots["expected"].types.EDS.resources["${cluster}"].digest'
    - check: rest-is-kept
      settled: 'snapshots["expected"].types.all(t, snapshots["${key}"].types[t].digest == snapshots["expected"].types[t].digest)'
  - try: xds move no-${key} orders green --version v1
  - {check: no-snapshot-reported, settled: 'command.error != "" && !("no-${key}" in snapshots)'}
  - xds move edge-a orders blue --version v3
  - client request old --until blue

questions:
- id: lock
  choices: [own-mutex, not-covered, same-goroutine]
- id: share
  choices: [clone-all, clone-once, share]
