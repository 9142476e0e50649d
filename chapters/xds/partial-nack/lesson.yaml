id: xds/partial-nack
number: 15
minutes: 30
parts: [xds]
files: [restore.go]
# The answer makes no call that can fail.
waive: [handles-errors]
steps:
- id: reject
  view: sync
  setup:
  - backend start blue green
  - xds publish edge-a clusters.yaml shop-blue.yaml --version v1
  - client start edge-a --subscriber
  predict:
    choices: [blue, green]
    observed: 'clients["edge-a"].types.LDS.holds["shop"].targets[0]'
  run:
  - xds publish edge-a clusters.yaml shop-green.yaml admin.yaml --version v2
  - settled: 'cel.bind(t, clients["edge-a"].types.LDS, t.claimed == "v1" && t.refused == ["admin"] && t.applied == ["shop"])'

- id: old-version
  predict:
    choices: [blue, green]
    observed: 'clients["edge-a"].types.LDS.holds["shop"].targets[0]'
  goal:
    reached: 'cel.bind(t, clients["edge-a"].types.LDS, t.stale && t.parked)'
    other:
    - xds publish edge-a clusters.yaml shop-blue.yaml --version v1 --type-version LDS=v1
  run:
  - xds publish edge-a clusters.yaml shop-blue.yaml --version v1
  - settled: 'cel.bind(t, clients["edge-a"].types.LDS, t.stale && t.parked && t.acked == snapshots["edge-a"].types.LDS.version)'

- id: new-version
  run:
  - xds publish edge-a clusters.yaml shop-blue.yaml --version v1 --type-version LDS=v3
  - settled: '!clients["edge-a"].stale && clients["edge-a"].types.LDS.holds["shop"].targets == ["blue"]'

- id: removal
  setup:
  - xds publish edge-a clusters.yaml shop-blue.yaml reports.yaml --version v4
  predict:
    choices: [kept, removed]
    observed: '"reports" in clients["edge-a"].types.LDS.holds ? "kept" : "removed"'
  run:
  - xds publish edge-a clusters.yaml shop-blue.yaml admin.yaml --version v5
  - settled: 'clients["edge-a"].types.LDS.claimed == "v4" && clients["edge-a"].types.LDS.applied == ["reports"]'

- id: whole
  setup:
  - xds publish edge-a clusters.yaml shop-blue.yaml --version v6
  run:
  - xds publish edge-a clusters.yaml shop-green.yaml no-port.yaml --version v7
  - settled: 'cel.bind(t, clients["edge-a"].types.LDS, t.rejecting && t.holds["shop"].targets == ["blue"])'

- id: envoy
  needs: envoy
  fresh: starter
  setup:
  - backend start blue green
  - xds publish edge-a clusters.yaml shop-blue.yaml --version v1
  run:
  - client start edge-a --envoy
  - xds publish edge-a clusters.yaml shop-green.yaml admin.yaml --version v2
  - xds publish edge-a clusters.yaml shop-blue.yaml --version v1
  - client request edge-a --until green
  - settled: 'replies["edge-a"] == "green" && clients["edge-a"].types.LDS.acked == "v1" && clients["edge-a"].types.LDS.parked'

- id: fix
  exercise: true
  view: sync
  vary: {key: name, app: name, kept: name, added: name, bad: name, v: name}
  setup: [xds restart --ads --ordered, backend start blue green]
  run:
  - each: [{lds: '1', cds: '1', eds: '1', domains: '["*"]'}]
    run:
    - xds publish ${key} site.yaml kept.yaml --version ${v}-1
    - client start ${key} --subscriber
  # same is the types that the bad release leaves as they were.
  - each:
    - {n: '2', lds: '2', cds: '1', eds: '1', domains: '["*"]', files: site.yaml kept.yaml busy.yaml, type: Listener, names: 'a${app} z${bad}', same: '"CDS", "EDS", "RDS"'}
    - {n: '3', lds: '3', cds: '1', eds: '2', domains: '["*"]', files: site.yaml kept.yaml busy.yaml, type: Listener, names: 'a${app} z${bad}', same: '"CDS", "RDS"'}
    - {n: '4', lds: '1', cds: '1', eds: '1', domains: '["*"]', files: site.yaml extra.yaml busy.yaml scope.yaml, type: Listener, names: 'm${kept} n${added} z${bad}', same: '"RDS"'}
    - {n: '5', lds: '1', cds: '2', eds: '1', domains: '["*"]', files: site.yaml kept.yaml bad-tls.yaml, type: Cluster, names: 'orders z${bad}', same: '"LDS", "RDS"'}
    - {n: '6', lds: '2', cds: '1', eds: '1', domains: '[]', files: site.yaml kept.yaml, type: RouteConfiguration, names: shop-routes, same: '"CDS", "EDS"'}
    - {n: '7', lds: '2', cds: '2', eds: '1', domains: '["*"]', files: site.yaml kept.yaml busy.yaml bad-tls.yaml, type: Cluster, names: 'orders z${bad}', same: '"RDS"'}
    - {n: '8', files: busy.yaml, type: Listener, names: 'a${app} a${app}-2 m${kept} z${bad}', same: ''}
    run:
    - xds publish ${key} ${files} --version ${v}-${n}
    - check: last-good-content
      hint: by-type
      settled: 'publishes[0].after.all(t, snapshots["${key}"].types[t].digest == publishes[0].after[t].digest)'
    - check: added-type-removed
      hint: by-type
      settled: 'snapshots["${key}"].types.all(t, t in publishes[0].after || snapshots["${key}"].types[t].count == 0)'
    - {check: client-restored, hint: by-type, settled: '!clients["${key}"].stale && size(clients["${key}"].warming) == 0'}
    - check: only-what-differs
      hint: compare
      settled: '[${same}].all(t, clients["${key}"].types[t].sentSeq < publishes[size(publishes) - 1].seq)'
    - check: doubts-reported
      hint: both-ways
      settled: 'events.exists(e, e.summary.contains("${type} of ${v}-${n} rejected; in doubt: [${names}]"))'

  # The good release has no resource of the type that is rejected.
  - each: [{n: '10', type: Listener, names: 'n${added} z${bad}'}]
    run:
    - xds publish ${key} clusters.yaml --version ${v}-9
    - xds publish ${key} clusters.yaml extra.yaml busy.yaml --version ${v}-${n}
    - {check: added-type-removed, hint: by-type, settled: 'snapshots["${key}"].types[?"LDS"].?count.orValue(0) == 0'}
    - {check: client-restored, hint: by-type, settled: '!clients["${key}"].stale'}
    - check: doubts-reported
      hint: both-ways
      settled: 'events.exists(e, e.summary.contains("${type} of ${v}-${n} rejected; in doubt: [${names}]"))'

questions:
- id: dashboard
  choices: [accepted, serves, rejected]
- id: digests
  choices: [nothing, salt, clear]
