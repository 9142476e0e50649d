id: xds/missing-cluster
number: 5
minutes: 30
core: true
parts: [xds]
files: [check.go]
steps:
- id: route
  view: references
  predict:
    choices: [passes, fails]
    observed: 'snapshots["edge-a"].consistent ? "passes" : "fails"'
  goal:
    reached: 'snapshots["edge-a"].consistent && snapshots["edge-a"].references.exists(r, r.type == "CDS" && !r.present)'
    other: [xds publish edge-a shop.yaml dangling.yaml green.yaml --version mine]
  setup: [backend start blue green]
  run:
  - xds publish edge-a base.yaml dangling.yaml blue.yaml --version v1
  - client start shopper --node edge-a
  - client request shopper
  - settled: 'snapshots["edge-a"].consistent && replies["shopper"] == "error" && clients["edge-a"].types.CDS.missing == ["missing-cluster"]'
  - settled: 'publishes[0].findings.map(f, f.layer) == ["references"]'

- id: secret
  view: layers
  setup: [client stop shopper]
  run:
  - xds publish edge-a shop-envoy.yaml blue.yaml tls.yaml --version v2
  - client start proxy --node edge-a --subscriber
  - settled: 'snapshots["edge-a"].consistent && publishes[1].findings.map(f, f.layer) == ["references"]'
  - settled: 'clients["edge-a"].types.SDS.missing == ["payments-ca"] && clients["edge-a"].types.CDS.error == "" && clients["edge-a"].warming.exists(w, w.name == "payments")'

- id: duplicate
  predict:
    choices: [blue, green, refused]
    observed: 'publishes[2].error != "" ? "refused" : replies["shopper"]'
  setup: [client stop proxy]
  run:
  - xds publish edge-a shop.yaml blue.yaml green.yaml --version v3
  - client start shopper --node edge-a
  - client request shopper
  - settled: 'snapshots["edge-a"].consistent && snapshots["edge-a"].types.EDS.count == 1 && replies["shopper"] == "green"'
  - settled: 'publishes[2].findings.map(f, f.layer) == ["input"]'

- id: field
  setup: [client stop shopper]
  run:
  - xds publish edge-a shop-envoy.yaml blue.yaml timeout.yaml --version v4
  - client start proxy --node edge-a --subscriber
  - settled: 'snapshots["edge-a"].consistent && publishes[3].findings.map(f, f.layer) == ["validate"]'
  - settled: 'clients["edge-a"].types.CDS.error != "" && clients["edge-a"].types.CDS.holds.size() == 0'

- id: any
  predict:
    choices: [validate, client, nobody]
    observed: 'publishes[4].findings.exists(f, f.layer == "validate") ? "validate" : clients["edge-a"].types.LDS.error != "" ? "client" : "nobody"'
  setup: [client stop proxy]
  run:
  - xds publish edge-a shop.yaml blue.yaml wrong-any.yaml --version v5
  - client start operator --node edge-a --target admin
  - settled: 'snapshots["edge-a"].consistent && publishes[4].findings == [] && clients["edge-a"].types.LDS.error.contains("Router")'

- id: port
  setup: [client stop operator]
  run:
  - xds publish edge-a shop-envoy.yaml blue.yaml busy.yaml --version v6
  - client start proxy --node edge-a --subscriber
  - settled: 'snapshots["edge-a"].consistent && publishes[5].findings == [] && clients["edge-a"].types.LDS.error.contains(backends["blue"])'

- id: address
  predict:
    choices: [validate, client, request]
    observed: 'publishes[6].findings != [] ? "validate" : clients["edge-a"].types.EDS.error != "" ? "client" : "request"'
  setup: [client stop proxy]
  run:
  - xds publish edge-a shop.yaml nowhere.yaml --version v7
  - client start shopper --node edge-a
  - client request shopper
  - settled: 'snapshots["edge-a"].consistent && publishes[6].findings == [] && clients["edge-a"].types.EDS.acked == "v7" && replies["shopper"] == "error"'

- id: fix
  exercise: true
  vary: {app: name, bank: name, gone: name, node: name}
  run:
  - backend start blue green
  - try: xds publish edge-a shop-envoy.yaml blue.yaml --version v1
  - {check: sound-published, settled: 'command.error == ""', hint: what-is-allowed}
  - each: [{name: orders, second: green.yaml}, {name: orders, second: blue.yaml}]
    run:
    - try: xds publish edge-a shop-envoy.yaml blue.yaml ${second} --version v2
    - {check: duplicate-refused, settled: 'command.error != ""', hint: before-the-map}

  # Every name in estate.yaml leads somewhere, but for the one that a case changes.
  - each:
    - {first: '${app}', last: '${bank}', heavy: '${app}', light: '${app}-canary', one: '${app}', two: '${bank}',
       key: '${bank}-key', ca: '${app}', unused: '${app}', field: name}
    run:
    - try: xds publish ${node} estate.yaml --version v1
    - {check: sound-published, settled: 'command.error == ""', hint: what-is-allowed}
    - each:
      - {kind: config.listener.v3.Listener, name: '${app}'}
      - {kind: config.route.v3.RouteConfiguration, name: second}
      - {kind: config.cluster.v3.Cluster, name: unused}
      - {kind: config.endpoint.v3.ClusterLoadAssignment, field: cluster_name, name: '${app}-pods'}
      - {kind: extensions.transport_sockets.tls.v3.Secret, name: spare}
      - {kind: service.runtime.v3.Runtime, name: '${app}'}
      run:
      - try: xds publish ${node} again.yaml estate.yaml --version v2
      - {check: duplicate-refused, settled: 'command.error != ""', hint: before-the-map}
    - each:
      - {first: '${gone}', name: '${gone}'}
      - {last: '${app}-pods', name: '${app}-pods'}
      - {last: orders, name: orders}
      - {one: '${app}-can', name: '${app}-can'}
      - {one: Unused, name: Unused}
      run:
      - try: xds publish ${node} estate.yaml --version v2
      - {check: missing-cluster-refused, settled: 'command.error != ""', hint: walk-the-routes}
    - each:
      - {heavy: '${gone}', name: '${gone}'}
      - {light: '${app}-canary-2', name: '${app}-canary-2'}
      - {two: spare, name: spare}
      run:
      - try: xds publish ${node} estate.yaml --version v2
      - {check: weighted-refused, settled: 'command.error != ""', hint: weighted}
    - each:
      - {key: '${bank}', name: '${bank}'}
      - {ca: '${gone}', name: '${gone}'}
      - {unused: '${app}-2', name: '${app}-2'}
      run:
      - try: xds publish ${node} estate.yaml --version v2
      - {check: missing-secret-refused, settled: 'command.error != ""', hint: secrets}

    # Nothing that was there before counts, and a type may be absent altogether.
    - each: [{kind: extensions.transport_sockets.tls.v3.Secret, name: payments-ca}]
      run:
      - try: xds publish ${node} tls.yaml again.yaml --version v2
      - {check: sound-published, settled: 'command.error == ""', hint: what-is-allowed}
      - each: [shop-envoy.yaml blue.yaml tls.yaml, tls.yaml]
        run:
        - try: xds publish ${node} ${it} --version v2
        - {check: missing-secret-refused, settled: 'command.error != ""', hint: secrets}
    - each: [{name: missing-cluster}]
      run:
      - try: xds publish ${node} listener.yaml dangling.yaml --version v2
      - {check: missing-cluster-refused, settled: 'command.error != ""', hint: walk-the-routes}
    - each: [{kind: config.cluster.v3.Cluster, name: '${gone}'}]
      run:
      - try: xds publish ${node} again.yaml --version v2
      - {check: sound-published, settled: 'command.error == ""', hint: what-is-allowed}
    - try: xds publish ${node} estate.yaml --version v3
    - {check: sound-published, settled: 'command.error == ""', hint: what-is-allowed}

questions:
- id: all-green
  choices: [requests-work, accepted-only, ports-free]
- id: static-cluster
  choices: [consistent, client, your-check]
- id: one-of-many
  choices: [nacks, stricter, publish-error]
