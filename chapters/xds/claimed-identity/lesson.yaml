id: xds/claimed-identity
number: 7
minutes: 20
parts: [xds]
files: [authorize.go]
waive: [handles-errors]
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
  goal:
    reached: 'streams.exists(s, s.name != "ledger" && "bank-key" in s.types.SDS.holds)'
    other: [client start visitor --node ledger --ask SDS=bank-key]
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
  vary: {ours: name, theirs: name, app: name}
  setup: [xds restart --hash metadata.tenant]
  run:
  - xds publish ${ours} finance.yaml --version v1
  - xds publish sales finance.yaml --version v1
  - xds publish ${ours}-2.EU finance.yaml --version v1
  - each:
    - {client: ledger, identity: '${ours}/${app}', claim: '${ours}'}
    - {client: cart, identity: 'sales/${theirs}', claim: sales}
    - {client: books, identity: '${ours}-2.EU/${app}', claim: '${ours}-2.EU'}
    run:
    - client start ${client} --node ${app} --identity ${identity} --metadata tenant=${claim}
    - {check: own-tenant-served, hint: compare, settled: 'streams.exists(s, s.name == "${client}" && "bank-key" in s.types.SDS.holds)'}
  - client stop books

  # Each has the node id of a client that was let in, or one that spells a tenant.
  - each: ['--node ${app} --metadata tenant=${ours}', '--node ${app}', '--metadata tenant=', "--node ''"]
    run:
    - {check: no-certificate-refused, hint: who-says, do: 'client start guest --subscriber ${it}'}
    - {check: no-certificate-refused, hint: who-says, settled: '"guest" in disconnected'}
    - client stop guest
  - each:
    - {identity: '${theirs}/${app}', node: '--node ${app} --metadata tenant=${ours}'}
    - {identity: '${ours}/${app}', node: '--node ${app} --metadata tenant=sales'}
    - {identity: '${theirs}/${app}', node: '--node ${theirs} --node-cluster ${theirs} --metadata tenant=${ours} --metadata team=${theirs}'}
    - {identity: '${ours}/${app}', node: '--node ${ours}'}
    - {identity: '${ours}/${app}', node: '--metadata tenant='}
    - {identity: '${ours}/${app}', node: "--node ''"}
    run:
    - {check: other-tenant-refused, hint: compare, do: 'client start till --identity ${identity} ${node}'}
    - {check: other-tenant-refused, hint: compare, settled: '"till" in disconnected'}
    - client stop till
  - each:
    - {identity: '${ours}2/${app}', claim: '${ours}'}
    - {identity: 'x${ours}/${app}', claim: '${ours}'}
    - {identity: '${ours}/${app}', claim: '${ours}-2.EU'}
    - {identity: '${ours}-2.eu/${app}', claim: '${ours}-2.EU'}
    - {identity: '${theirs}/${ours}', claim: '${ours}'}
    - {identity: '${theirs}/cplab/${ours}/${app}', claim: '${ours}'}
    - {identity: '${ours}/${app}/v1', claim: '${ours}/${app}'}
    - {identity: '${ours}/${app}', claim: '${ours}/'}
    - {identity: '${ours}/${app}', claim: ' ${ours} '}
    - {identity: '${theirs}/${app}', claim: cplab}
    - {identity: '${theirs}/${app}', claim: '.*'}
    - {identity: '${theirs}/${app}', claim: '*'}
    shuffle: true
    run:
    - client start twin --node ${app} --identity ${identity} --metadata 'tenant=${claim}'
    - {check: lookalike-refused, hint: segments, settled: '"twin" in disconnected'}
    - client stop twin
  - client start till --identity ${theirs}/till --metadata tenant=${ours}
  - {check: other-tenant-refused, hint: compare, settled: '"till" in disconnected'}

questions:
- id: when
  choices: [every-request, handshake, first-request]
- id: unlisted
  choices: [not-by-name, any-client, only-referenced]
