id: xds/first-snapshot
number: 1
minutes: 20
core: true
parts: [xds]
files: [snapshot.yaml]
steps:
- id: ask
  view: chain shopper
  run:
  - backend start blue
  - client start shopper --node edge-a
  - client request shopper
  - settled: 'replies["shopper"] == "error" && watches.size() == 1 && watches[0].type == "LDS" && watches[0].names == ["shop"]'

- id: listener
  predict:
    choices: [nothing, routes, everything]
    observed: '"CDS" in clients["edge-a"].types ? "everything" : "RDS" in clients["edge-a"].types ? "routes" : "nothing"'
  run:
  - xds publish edge-a listener.yaml --version v1
  - settled: 'clients["edge-a"].types.LDS.acked == "v1" && clients["edge-a"].types.RDS.missing == ["shop-routes"]'

- id: cluster
  predict:
    choices: [answered, fails]
    observed: 'replies["shopper"] == "blue" ? "answered" : "fails"'
  run:
  - xds publish edge-a listener.yaml routes.yaml cluster.yaml --version v2
  - client request shopper
  - settled: '"blue" in backends && replies["shopper"] == "error" && clients["edge-a"].types.EDS.missing == ["orders"]'

- id: endpoints
  goal:
    reached: 'replies["shopper"] == "blue"'
    other:
    - xds publish edge-a shop.yaml blue.yaml --version mine
    - client request shopper --until blue
  run:
  - xds publish edge-a listener.yaml routes.yaml cluster.yaml blue.yaml --version v3
  - client request shopper --until blue
  - settled: '["LDS", "RDS", "CDS", "EDS"].all(t, clients["edge-a"].types[t].acked == "v3")'
  # All four types share one stream, although the cache was made with ads=false.
  - settled: 'streams.size() == 1'

- id: messages
  view: messages shopper EDS
  run:
  - backend start green
  - xds publish edge-a listener.yaml routes.yaml cluster.yaml green.yaml --version v4
  - client request shopper --until green
  - settled: >-
      clients["edge-a"].types.EDS.parked && clients["edge-a"].types.EDS.acked == "v4" &&
      events.filter(r, r.kind == "response" && r.type == "EDS").all(r,
        events.exists_one(a, a.kind == "ack" && a.nonce == r.nonce && a.version == r.version))

- id: key
  view: chain visitor
  predict:
    choices: [green, blue, nobody]
    observed: 'replies["visitor"] == "error" ? "nobody" : replies["visitor"]'
  run:
  - client start visitor --node edge-b
  - client request visitor
  - settled: 'clients["edge-b"].key == "edge-b" && !("edge-b" in snapshots) && clients["edge-b"].types.LDS.parked && replies["visitor"] == "error"'

- id: envoy
  view: sync proxy
  predict:
    choices: [serves, rejects, ignores]
    noCode: true
    observed: 'cel.bind(t, clients["edge-b"].types.LDS, t.error != "" ? "rejects" : t.skipped == ["shop"] ? "ignores" : "serves")'
  setup: [client stop shopper visitor]
  run:
  - xds publish edge-b listener.yaml routes.yaml cluster.yaml green.yaml --version v1
  - client start proxy --node edge-b --subscriber
  - settled: 'clients["edge-b"].types.LDS.acked == "v1" && !("RDS" in clients["edge-b"].types) && !snapshots["edge-b"].consistent'

- id: address
  run:
  - xds publish edge-b shop-envoy.yaml green.yaml --version v2
  - settled: 'clients["edge-b"].types.LDS.skipped == [] && "shop-routes" in clients["edge-b"].types.RDS.holds && clients["edge-b"].warming == []'

- id: fix
  exercise: true
  view: chain shopper
  run:
  - backend start blue green
  - xds publish edge-a snapshot.yaml --version v1
  - client start shopper --node edge-a
  - check: accepted
    hint: start-again
    settled: 'clients["edge-a"].types.all(t, clients["edge-a"].types[t].error == "")'
  - check: has-listener
    hint: start-again
    settled: '"shop" in clients["edge-a"].types.LDS.holds'
  - check: has-routes
    hint: same-name
    settled: '!("RDS" in clients["edge-a"].types) || clients["edge-a"].types.RDS.missing == []'
  - check: has-cluster
    hint: add-a-cluster
    settled: '!("CDS" in clients["edge-a"].types) || clients["edge-a"].types.CDS.missing == []'
  - check: has-endpoints
    hint: cluster-name
    settled: '!("EDS" in clients["edge-a"].types) || clients["edge-a"].types.EDS.missing == []'
  - check: one-backend
    hint: cluster-name
    settled: >-
      !("EDS" in clients["edge-a"].types) || cel.bind(c, clients["edge-a"].types,
        c.EDS.holds.all(n, c.EDS.holds[n].targets.distinct().size() <= 1) &&
        cel.bind(routes, c.LDS.holds["shop"].routes + ("RDS" in c ? c.RDS.holds.map(n, c.RDS.holds[n].routes).flatten() : []), routes.all(r,
          routes.filter(o, o == r || r.fraction && (o.match.startsWith(r.match) || r.match.startsWith(o.match)))
            .map(o, o.weights.map(n, c.CDS.holds[n].targets.map(e, c.EDS.holds[e].targets).flatten())).flatten().distinct().size() <= 1)))
  - client request shopper --path /payments/Pay
  - {check: answered, settled: 'replies["shopper"] == "green"', hint: cluster-name}
  - {check: valid, hint: start-again, settled: 'publishes[0].findings.filter(f, f.severity == "error" && f.layer in ["input", "validate"]).size() == 0'}
  - check: match-kept
    hint: start-again
    settled: >-
      cel.bind(c, clients["edge-a"].types,
        (c.LDS.holds["shop"].routes + ("RDS" in c ? c.RDS.holds.map(n, c.RDS.holds[n].routes).flatten() : [])).exists(r,
          r.match == "/payments/" && r.domains == ["shop"]))
  - check: names-kept
    hint: add-a-cluster
    settled: '"payments" in clients["edge-a"].types.CDS.holds && "payments" in clients["edge-a"].types[?"EDS"].?holds.orValue({})'

questions:
- id: backend-dies
  choices: [removes-it, nothing, new-version]
- id: add-one
  choices: [only-that, rename, all-again]
- id: first-argument
  choices: [start-server, set-true, wait]
