id: xds/version-churn
number: 11
minutes: 25
parts: [xds]
files: [publish.go]
steps:
- id: one-change
  view: traffic
  predict:
    choices: [one, endpoints, all]
    observed: 'cel.bind(n, publishes[1].sent["sotw"].resources, n == 1 ? "one" : n == 101 ? "endpoints" : "all")'
  setup:
  - backend start blue green
  run:
  - xds publish edge-a shop-envoy.yaml blue.yaml --filler 100
  - client start sotw --node edge-a --subscriber
  - client start delta --node edge-a --subscriber --delta
  - xds publish edge-a shop-envoy.yaml green.yaml --filler 100
  - settled: 'publishes[1].sent["sotw"].resources == 204 && publishes[1].sent["delta"].resources == 1'

- id: no-change
  run:
  - xds publish edge-a shop-envoy.yaml green.yaml --filler 100
  - settled: 'publishes[2].changed == 0 && publishes[2].sent["sotw"].resources == 204 && !("delta" in publishes[2].sent)'

- id: restart
  view: xds EDS
  fresh: starter
  predict: {choices: [blue, green], observed: 'replies["old"]'}
  setup:
  - backend start blue green
  run:
  - xds publish edge-a shop.yaml blue.yaml
  - client start old --node edge-a
  - xds restart
  - xds publish edge-a shop.yaml green.yaml
  - client request old
  - settled: 'replies["old"] == "blue" && clients["edge-a"].types.EDS.stale && snapshots["edge-a"].types.EDS.version == "1"'

- id: replica
  run:
  - client reconnect old
  - client request old --until green
  - settled: 'clients["edge-a"].types.EDS.askedWith == "1" && clients["edge-a"].types.EDS.acked == "1" && !clients["edge-a"].stale'

- id: fix
  view: traffic
  exercise: true
  run:
  - backend start blue green
  - xds publish edge-a shop.yaml blue.yaml --filler 100 --version release-41
  - client start sotw --node edge-a --subscriber
  - {check: changes-arrive, settled: 'clients["edge-a"].types.EDS.holds.size() == 101'}
  - xds publish edge-a shop.yaml green.yaml --filler 100 --version release-42
  - {check: changes-arrive, settled: '!clients["edge-a"].stale && clients["edge-a"].types.EDS.holds["orders"].targets == ["green"]'}
  - {check: only-changed-types, settled: 'publishes[1].sent["sotw"].responses == 1', hint: per-type}
  - xds publish edge-a green.yaml shop.yaml --filler 100 --version release-43
  - {check: only-changed-types, settled: '!("sotw" in publishes[2].sent)', hint: per-type}
  - xds restart
  - xds publish edge-a shop.yaml blue.yaml --filler 101 --version release-44
  - {check: survives-restart, settled: '!clients["edge-a"].stale && clients["edge-a"].types.EDS.holds.size() == 102', hint: no-memory}

questions:
- id: replicas
  choices: [counter, clock, digest]
- id: still-large
  choices: [one, all-endpoints, everything]
