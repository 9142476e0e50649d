id: xds/orphan-endpoints
number: 3
minutes: 20
core: true
parts: [xds]
files: [snapshot.yaml]
steps:
- id: serve
  view: references
  run:
  - backend start blue green
  - xds publish edge-a shop.yaml blue.yaml --version v1
  - client start old --node edge-a
  - client request old --until blue
  - settled: 'snapshots["edge-a"].consistent'

- id: orphan
  predict:
    choices: [both-pass, only-consistent-fails, both-fail]
    observed: 'snapshots["edge-a"].consistent ? "both-pass" : publishes[1].error == "" ? "only-consistent-fails" : "both-fail"'
  goal:
    reached: 'cel.bind(s, snapshots["edge-a"], s.orphans.exists(o, o.type == "EDS") && s.references.all(r, r.present) && "CDS" in s.types)'
    other: [xds publish edge-a shop.yaml green.yaml payments.yaml --version mine]
  run:
  - xds publish edge-a shop.yaml blue.yaml unused.yaml --version v2
  - client request old
  - settled: 'snapshots["edge-a"].inconsistency.contains("mismatched") && replies["old"] == "blue" && clients["edge-a"].types.EDS.acked == "v2"'

- id: swap
  predict:
    choices: [both-blue, new-fails, both-fail]
    observed: 'replies["old"] == "error" ? "both-fail" : replies["new"] == "error" ? "new-fails" : "both-blue"'
  run:
  - xds publish edge-a shop.yaml payments.yaml --version v3
  - client start new --node edge-a
  - client request old
  - client request new
  - settled: 'snapshots["edge-a"].inconsistency.contains("\"payments\" not listed")'
  - settled: 'replies["old"] == "blue" && replies["new"] == "error" && clients["edge-a"].types.EDS.missing == ["orders"]'

- id: ads
  view: chain late
  predict:
    choices: [blue, error]
    observed: 'replies["late"]'
  setup:
  - client stop old new
  run:
  - xds restart --ads
  - xds publish edge-a shop.yaml blue.yaml unused.yaml --version v3
  - client start late --node edge-a
  - client request late
  - settled: 'replies["late"] == "error" && clients["edge-a"].types.EDS.watch == "discarded"'

- id: routes
  view: references
  predict:
    choices: [passes, fails]
    observed: 'snapshots["edge-a"].consistent ? "passes" : "fails"'
  setup:
  - client stop late
  run:
  - xds publish edge-a shop-envoy.yaml blue.yaml admin.yaml --version v4
  - settled: 'snapshots["edge-a"].consistent && snapshots["edge-a"].references.filter(r, r.name == "shop-routes").size() == 2'

- id: scoped
  run:
  - xds publish edge-a shop-envoy.yaml blue.yaml admin.yaml scope.yaml --version v5
  - settled: 'snapshots["edge-a"].inconsistency.contains("RouteConfiguration") && snapshots["edge-a"].inconsistency.contains("vip-routes")'

- id: fix
  exercise: true
  run:
  - backend start blue green
  - xds publish edge-a snapshot.yaml --version v1
  - client start shopper --node edge-a
  - {check: consistent, settled: 'snapshots["edge-a"].consistent', hint: read-the-picture}
  - {check: accepted, settled: 'clients["edge-a"].types.all(t, clients["edge-a"].types[t].error == "")'}
  - check: both-services-kept
    hint: service-name
    settled: >-
      ["LDS", "CDS", "EDS"].all(t, t in clients["edge-a"].types) && clients["edge-a"].types.CDS.holds.size() >= 2 &&
      clients["edge-a"].types.all(t, clients["edge-a"].types[t].missing == [])
  - check: one-backend
    settled: >-
      cel.bind(c, clients["edge-a"].types,
        c.EDS.holds.all(n, c.EDS.holds[n].targets.distinct().size() <= 1) &&
        cel.bind(routes, c.LDS.holds["shop"].routes + ("RDS" in c ? c.RDS.holds.map(n, c.RDS.holds[n].routes).flatten() : []), routes.all(r,
          routes.filter(o, o == r || r.fraction && (o.match.startsWith(r.match) || r.match.startsWith(o.match)))
            .map(o, o.weights.map(n, c.CDS.holds[n].targets.map(e, c.EDS.holds[e].targets).flatten())).flatten().distinct().size() <= 1)))
  - client request shopper --path /orders/Get
  - client request shopper --path /payments/Pay
  - check: right-backends
    hint: service-name
    settled: 'requests["shopper"].all(r, r.reply == (r.path == "/orders/Get" ? "blue" : "green"))'
  - {check: valid, settled: 'publishes[0].findings.filter(f, f.severity == "error" && f.layer in ["input", "validate"]).size() == 0'}

questions:
- id: remove-cluster
  choices: [its-endpoints, nothing, its-listener]
- id: canary
  choices: [pass, fail-and-break, fail-but-serve]
