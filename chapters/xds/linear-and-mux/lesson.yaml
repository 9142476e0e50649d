id: xds/linear-and-mux
number: 17
minutes: 25
parts: [xds]
files: [mux.go]
# Mux makes no call that can fail.
waive: [handles-errors]
steps:
- id: snapshot
  view: traffic
  setup: [xds restart --cache snapshot, backend start blue green]
  predict:
    choices: [one, endpoints, everything]
    observed: 'cel.bind(n, publishes[1].sent["edge-a"].resources, n == 1 ? "one" : n == 1000 ? "endpoints" : "everything")'
  run:
  - xds publish edge-a shop-envoy.yaml blue.yaml --filler 999 --version v1
  - client start edge-a --subscriber
  - xds publish edge-a shop-envoy.yaml green.yaml --filler 999 --version v2 --type-version LDS=v1,RDS=v1,CDS=v1
  - settled: 'publishes[1].changed == 1 && publishes[1].sent["edge-a"].resources == 1000'

- id: linear
  setup: [client stop edge-a]
  run:
  - xds restart --cache mux
  - xds publish edge-a shop-envoy.yaml --filler 999 --version v1
  - xds update blue.yaml --filler 999
  - client start edge-a --subscriber
  - xds update green.yaml
  - settled: 'publishes[4].sent["edge-a"].resources == 1 && !clients["edge-a"].stale'

- id: small
  setup:
  - client stop edge-a
  - xds restart --cache snapshot
  - xds publish edge-a shop-envoy.yaml blue.yaml --filler 9 --version v1
  - client start edge-a --subscriber
  run:
  - xds publish edge-a shop-envoy.yaml green.yaml --filler 9 --version v2 --type-version LDS=v1,RDS=v1,CDS=v1
  - settled: 'publishes[6].sent["edge-a"].resources == 10 && publishes[6].sent["edge-a"].bytes < 1500'

- id: both
  view: sync old
  fresh: starter
  setup: [xds restart --cache mux, backend start blue green]
  predict: {choices: [blue, green, error], observed: 'replies["old"]'}
  run:
  - xds update blue.yaml
  - xds publish edge-a shop.yaml green.yaml --version v1
  - client start old --node edge-a
  - client request old
  - settled: 'replies["old"] == "blue" && snapshots["edge-a"].consistent'

- id: unchecked
  view: sync new
  predict:
    choices: [refused, inconsistent, silent]
    observed: 'publishes[2].error != "" ? "refused" : snapshots["edge-a"].consistent ? "silent" : "inconsistent"'
  run:
  - xds update --delete orders
  - client start new --node edge-a
  - client request new
  - settled: 'replies["new"] == "error" && snapshots["edge-a"].consistent && clients["edge-a"].types.EDS.missing == ["orders"]'

- id: replica
  view: sync
  setup: [client stop old new]
  run:
  - xds restart --cache mux
  - xds update green.yaml
  - xds publish edge-a shop-envoy.yaml --version v1
  - client start edge-a --subscriber
  - settled: 'clients["edge-a"].types.EDS.acked == publishes[0].version && linear.EDS.digest != publishes[0].after.EDS.digest'

- id: fix
  exercise: true
  view: sync
  vary: {key: name, other: name, filter: name}
  setup: [backend start blue green]
  run:
  # The snapshot has endpoints too, which must never be read.
  - xds publish ${key} shop-envoy.yaml bank.yaml blue.yaml filter.yaml --filler 9 --version v1
  - xds publish ${other} shop-envoy.yaml bank.yaml filter.yaml --filler 9 --version v1
  - xds update blue.yaml --filler 9
  - client start sotw --node ${key} --subscriber
  - {check: every-type-served, hint: a-default, settled: '"bank-key" in clients["${key}"].types.SDS.holds && "shop-routes" in clients["${key}"].types.RDS.holds'}
  - xds update green.yaml
  - {check: endpoints-from-linear, hint: a-default, settled: 'clients["${key}"].types.EDS.holds["orders"].targets == ["green"]'}
  - client start filters --node ${other} --ask ECDS=${filter}
  - {check: every-type-served, hint: a-default, settled: '"${filter}" in clients["${other}"].types.ECDS.holds'}
  - {check: endpoints-from-linear, hint: a-default, settled: 'clients["${other}"].types.EDS.holds["orders"].targets == ["green"]'}

  - {check: delta-served, hint: two-protocols, do: 'client start delta --node ${key} --delta --ask ECDS=${filter}'}
  - check: delta-served
    hint: two-protocols
    settled: >-
      cel.bind(c, clients["${key}"], c.delta && "bank-key" in c.types.SDS.holds && "${filter}" in c.types.ECDS.holds &&
      "shop-routes" in c.types.RDS.holds && c.types.EDS.holds["orders"].targets == ["green"])
  - xds update blue.yaml
  - {check: delta-served, hint: two-protocols, settled: 'size(streams) == 3 && streams.all(s, s.types.EDS.holds["orders"].targets == ["blue"])'}

  # For this version, program.go asks the MuxCache for each type that a snapshot can hold.
  - {check: rare-types-served, hint: a-default, do: 'xds publish ${other} filter.yaml --version ask-every-type'}

questions:
- id: tenants
  choices: [everyone, by-key, by-mux]
- id: order
  choices: [either, endpoints-first, cluster-first]
