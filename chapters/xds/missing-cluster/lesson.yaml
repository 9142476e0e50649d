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
  run:
  - backend start blue green
  - xds publish edge-a base.yaml dangling.yaml blue.yaml --version v1
  - client start shopper --node edge-a
  - client request shopper
  - settled: 'snapshots["edge-a"].consistent && replies["shopper"] == "error" && clients["edge-a"].types.CDS.missing == ["missing-cluster"]'
  - settled: 'publishes[0].findings.map(f, f.layer) == ["references"]'

- id: secret
  view: layers
  setup: [client stop shopper]
  run:
  - xds publish edge-a shop.yaml blue.yaml tls.yaml --version v2
  - client start proxy --node edge-a --subscriber
  - settled: 'snapshots["edge-a"].consistent && publishes[1].findings.map(f, f.layer) == ["references"]'
  - settled: 'clients["edge-a"].types.SDS.missing == ["payments-ca"] && clients["edge-a"].types.CDS.acked == "v2"'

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
  - xds publish edge-a shop.yaml blue.yaml timeout.yaml --version v4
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
  - xds publish edge-a shop.yaml blue.yaml busy.yaml --version v6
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
  run:
  - backend start blue green
  - try: xds publish edge-a shop.yaml blue.yaml --version plain
  - {check: sound-published, settled: 'publishes[0].error == ""', hint: what-is-allowed}
  - try: xds publish edge-a shop.yaml blue.yaml green.yaml --version two-endpoints
  - {check: duplicate-refused, settled: 'publishes[1].error != ""', hint: before-the-map}
  - try: xds publish edge-a shop.yaml canary.yaml blue.yaml canary.yaml --version two-clusters
  - {check: duplicate-refused, settled: 'publishes[2].error != ""', hint: before-the-map}
  - try: xds publish edge-a base.yaml dangling.yaml blue.yaml --version dangling
  - {check: missing-cluster-refused, settled: 'publishes[3].error != ""', hint: walk-the-routes}
  - try: xds publish edge-a base.yaml split.yaml blue.yaml --version no-canary
  - {check: weighted-refused, settled: 'publishes[4].error != ""', hint: weighted}
  - try: xds publish edge-a shop.yaml blue.yaml tls.yaml --version no-secret
  - {check: missing-secret-refused, settled: 'publishes[5].error != ""', hint: secrets}
  - try: xds publish edge-a base.yaml split.yaml canary.yaml blue.yaml tls.yaml secret.yaml --version everything
  - {check: sound-published, settled: 'publishes[6].error == ""', hint: what-is-allowed}
  - try: xds publish edge-a base.yaml split.yaml blue.yaml --version canary-removed
  - {check: weighted-refused, settled: 'publishes[7].error != "" && snapshots["edge-a"].types.CDS.version == "everything"', hint: weighted}

questions:
- id: all-green
  choices: [requests-work, accepted-only, ports-free]
- id: static-cluster
  choices: [consistent, client, your-check]
- id: one-of-many
  choices: [nacks, stricter, publish-error]
