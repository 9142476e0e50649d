id: xds/claimed-identity
number: 7
minutes: 20
parts: [xds]
files: [authorize.go]
steps:
- id: serve
  view: nodes
  run:
  - xds publish ledger finance.yaml --version v1
  - xds publish cart retail.yaml --version v1
  - client start ledger --subscriber
  - client start cart --subscriber
  - settled: 'streams.all(s, ("bank-key" in s.types.SDS.holds) == (s.name == "ledger"))'

- id: borrow
  predict:
    choices: [nothing, cluster, secret]
    observed: '"guest" in disconnected ? "nothing" : "bank-key" in clients["ledger"].types.SDS.holds ? "secret" : "cluster"'
  run:
  - client start guest --node ledger --subscriber
  - settled: 'streams.exists(s, s.name == "guest" && "bank-key" in s.types.SDS.holds)'

- id: certificate
  fresh: starter
  predict:
    choices: [own, claimed, none]
    observed: '"cart" in disconnected ? "none" : "bank-key" in clients["cart"].types.SDS.holds ? "claimed" : "own"'
  run:
  - xds restart --hash metadata.tenant
  - xds publish finance finance.yaml --version v1
  - xds publish retail retail.yaml --version v1
  - client start ledger --identity finance/ledger --metadata tenant=finance
  - client start cart --identity retail/cart --metadata tenant=finance
  - settled: 'clients["cart"].identity == "spiffe://cplab/retail/cart" && "bank-key" in clients["cart"].types.SDS.holds'

- id: coarse
  fresh: starter
  predict:
    choices: [own, both]
    observed: 'size(clients["cart"].types.SDS.holds) == 2 ? "both" : "own"'
  run:
  - xds restart --hash constant
  - xds publish all finance.yaml retail.yaml --version v1
  - client start ledger --subscriber --metadata tenant=finance
  - client start cart --subscriber --metadata tenant=retail
  - settled: 'streams.all(s, size(s.types.SDS.holds) == 2)'

- id: fix
  exercise: true
  setup: [xds restart --hash metadata.tenant]
  run:
  - xds publish finance finance.yaml --version v1
  - xds publish retail retail.yaml --version v1
  - client start ledger --identity finance/ledger --metadata tenant=finance
  - client start cart --identity retail/cart --metadata tenant=retail
  - {check: own-tenant-served, hint: compare, settled: '"bank-key" in clients["ledger"].types.SDS.holds && "till-key" in clients["cart"].types.SDS.holds'}

  - client start guest --subscriber --metadata tenant=finance
  - client start blank --subscriber
  - {check: no-certificate-refused, hint: who-says, settled: '"guest" in disconnected && "blank" in disconnected'}

  - client start till --identity retail/till --metadata tenant=finance
  - {check: other-tenant-refused, hint: compare, settled: '"till" in disconnected'}

  - client start db --identity finance2/db --metadata tenant=finance
  - client start app --identity hr/finance --metadata tenant=finance
  - {check: lookalike-refused, hint: segments, settled: '"db" in disconnected && "app" in disconnected'}

questions:
- id: when
  choices: [handshake, every-request, first-request]
- id: unlisted
  choices: [not-by-name, only-referenced, any-client]
