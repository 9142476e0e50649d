id: xds/ads-superset
number: 10
minutes: 20
parts: [xds]
files: [edge-a.yaml, edge-b.yaml]
steps:
- id: subset
  view: sync
  setup:
  - backend start blue green
  run:
  - xds publish edge-a shop.yaml blue.yaml billing.yaml --version v1
  - client start grpc --node edge-a
  - client request grpc --until blue
  - settled: 'snapshots["edge-a"].types.CDS.count == 2 && clients["edge-a"].types.CDS.holds.size() == 1'

- id: break
  predict:
    choices: [orders, both, nothing]
    observed: 'cel.bind(n, clients["edge-a"].types.CDS.holds.size(), n == 0 ? "nothing" : n == 1 ? "orders" : "both")'
  setup:
  - client stop grpc
  run:
  - xds restart --ads
  - xds publish edge-a shop.yaml blue.yaml billing.yaml --version v1
  - client start grpc --node edge-a
  - client request grpc
  - settled: 'clients["edge-a"].types.CDS.watch == "discarded" && replies["grpc"] == "error"'
  - settled: 'events.exists(e, e.source == "cache" && e.summary.contains("ADS mode: not responding"))'

- id: envoy
  view: sync envoy
  run:
  - client start envoy --node edge-a --subscriber
  - settled: '!clients["edge-a"].stale && clients["edge-a"].types.EDS.holds.size() == 2'

- id: repair
  view: sync
  predict:
    choices: [recovers, stuck]
    observed: 'clients["edge-a"].types.CDS.acked == "v2" ? "recovers" : "stuck"'
  setup:
  - client stop envoy
  run:
  - xds publish edge-a shop.yaml blue.yaml --version v2
  - settled: 'clients["edge-a"].types.CDS.watch == "discarded" && clients["edge-a"].types.LDS.acked == "v2"'

- id: reconnect
  run:
  - client reconnect grpc
  - client request grpc --until blue
  - settled: '!clients["edge-a"].stale'

- id: fix
  view: sync
  exercise: true
  run:
  - backend start blue green
  - xds restart --ads
  - xds publish edge-a edge-a.yaml --version v1
  - xds publish edge-b edge-b.yaml --version v1
  - client start edge-a --target shop
  - client start edge-b --target bank
  - {check: nothing-discarded, settled: 'streams.all(s, s.types.all(t, s.types[t].watch != "discarded"))', hint: follow-the-names}
  - check: nothing-missing
    hint: follow-the-names
    settled: 'streams.all(s, "EDS" in s.types && s.types.all(t, s.types[t].missing == [] && s.types[t].error == ""))'
  - check: one-backend
    settled: >-
      ["edge-a", "edge-b"].map(n, clients[n].types).all(c,
        c.EDS.holds.all(n, c.EDS.holds[n].targets.distinct().size() <= 1) &&
        ["LDS", "RDS"].filter(t, t in c).map(t, c[t].holds.map(n, c[t].holds[n].routes).flatten()).flatten()
          .map(r, r.weights.filter(n, r.weights[n] > 0 && n in c.CDS.holds)).flatten().map(n, c.CDS.holds[n].targets).flatten()
          .filter(e, e in c.EDS.holds).map(e, c.EDS.holds[e].targets).flatten().distinct().size() <= 1)
  - client request edge-a
  - client request edge-b
  - {check: right-backends, settled: 'replies == {"edge-a": "blue", "edge-b": "green"}'}

questions:
- id: signal
  choices: [logger, error, nack]
- id: sharing
  choices: [fine, reorder, flag-or-keys]
