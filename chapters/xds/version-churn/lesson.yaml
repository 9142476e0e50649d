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

- id: per-type
  view: sync
  fresh: starter
  setup:
  - backend start blue green
  - xds publish edge-a front.yaml orders-1s.yaml blue.yaml --version v1 --type-version CDS=v1
  - client start edge-a --subscriber
  run:
  - xds publish edge-a front.yaml orders-2s.yaml blue.yaml --version v1 --type-version CDS=v2
  - settled: 'clients["edge-a"].warming.map(w, w.name) == ["orders"] && clients["edge-a"].types.EDS.parked'

- id: together
  fresh: starter
  setup:
  - backend start blue green
  - xds restart --ads --ordered
  - xds publish edge-a front.yaml orders-1s.yaml blue.yaml --version v1 --type-version CDS=v1
  - client start edge-a --subscriber
  run:
  - xds publish edge-a front.yaml orders-2s.yaml blue.yaml --version v1 --type-version CDS=v2,EDS=v2
  - settled: 'size(clients["edge-a"].warming) == 0 && !clients["edge-a"].stale && publishes[1].sent["edge-a"].responses == 2'

- id: fix
  view: traffic
  exercise: true
  vary: {key: name, other: name, app: name}
  run:
  - backend start blue green
  - xds restart --ads --ordered
  - each: [{lds: '1', rds: '1', cds: '1', eds: '1'}]
    run:
    - xds publish ${key} site.yaml service.yaml --version release-40
    - client start sotw --node ${key} --subscriber
    - {check: changes-arrive, settled: 'size(clients["${key}"].types.EDS.holds) == 2 && size(clients["${key}"].types.RDS.holds) == 1'}
    - xds publish ${key} site.yaml service.yaml --version release-41
    - {check: only-changed-types, settled: '!("sotw" in publishes[1].sent)', hint: per-type}
  - each: [{lds: '1', rds: '1', cds: '2', eds: '1'}]
    run:
    - xds publish ${key} site.yaml service.yaml --version release-42
    - {check: clusters-warm, settled: 'size(clients["${key}"].warming) == 0', hint: endpoints-follow}
    - {check: changes-arrive, settled: 'publishes[2].changed == 1 && !clients["${key}"].stale'}
  - each: [{lds: '2', rds: '2', cds: '3', eds: '1'}]
    run:
    - xds restart --ads --ordered
    - xds publish ${key} site.yaml service.yaml --version release-43
    - {check: survives-restart, settled: '"${key}" in snapshots && !clients["${key}"].stale', hint: no-memory}

  # most is how many types may be sent.
  - each:
    - {n: '44', lds: '2', rds: '2', cds: '3', eds: '1', files: service.yaml site.yaml, changed: '0', most: '0'}
    - {n: '45', lds: '2', rds: '2', cds: '3', eds: '2', files: site.yaml service.yaml, changed: '1', most: '1'}
    - {n: '46', lds: '2', rds: '3', cds: '3', eds: '2', files: service.yaml site.yaml, changed: '1', most: '1'}
    - {n: '47', lds: '3', rds: '3', cds: '3', eds: '2', files: site.yaml service.yaml, changed: '1', most: '1'}
    - {n: '48', lds: '3', rds: '3', cds: '4', eds: '2', files: site.yaml service.yaml, changed: '1', most: '2'}
    - {n: '49', lds: '3', rds: '3', cds: '4', eds: '2', files: site.yaml service.yaml spare.yaml, changed: '1', most: '2'}
    - {n: '50', lds: '3', rds: '3', cds: '4', eds: '2', files: site.yaml service.yaml, changed: '1', most: '2'}
    - {n: '51', lds: '3', rds: '3', cds: '4', eds: '2', files: site.yaml, changed: '2', most: '2'}
    - {n: '52', lds: '3', rds: '3', cds: '4', eds: '2', files: site.yaml, changed: '0', most: '0'}
    run:
    # Another key gets the same content first, and other content afterwards.
    - xds publish ${other} ${files} --version release-${n}a
    - xds publish ${key} ${files} --version release-${n}
    - {check: clusters-warm, settled: 'size(clients["${key}"].warming) == 0', hint: endpoints-follow}
    - {check: changes-arrive, settled: 'publishes[size(publishes) - 1].changed == ${changed} && !clients["${key}"].stale'}
    - {check: only-changed-types, settled: 'publishes[size(publishes) - 1].sent[?"sotw"].?responses.orValue(0) <= ${most}', hint: per-type}
    - {check: endpoints-resent, settled: 'cel.bind(p, publishes[size(publishes) - 1], p.before.CDS.digest == p.after.CDS.digest || p.before.EDS.version != p.after.EDS.version)', hint: endpoints-follow}
    - xds publish ${other} spare.yaml --version release-${n}b
  - each: [{lds: '3', rds: '3', cds: '4', eds: '2'}]
    run:
    - xds publish ${key} site.yaml green.yaml --version release-53
    - {check: changes-arrive, settled: 'clients["${key}"].types.EDS.holds["orders"].targets == ["green"]'}

  - each: [{n: '54', files: front.yaml, type: CDS}, {n: '55', files: spare.yaml, type: LDS}]
    run:
    - xds publish ${other} ${files} --version release-${n}
    - check: last-one-removed
      settled: >-
        cel.bind(p, publishes[size(publishes) - 1], p.after[?"${type}"].?count.orValue(0) == 0 &&
        p.after[?"${type}"].?version.orValue("") != p.before[?"${type}"].?version.orValue(""))

  # kept is the types that a release leaves as they were, of those that a client watches even when they are empty.
  - each:
    - {n: '56', sds: '1', same: 'false', files: spare.yaml, kept: '"LDS", "CDS"'}
    - {n: '57', sds: '1', same: 'true', files: spare.yaml, kept: '"LDS", "CDS"'}
    - {n: '58', sds: '2', same: 'false', files: spare.yaml, kept: '"LDS", "CDS"'}
    - {n: '59', sds: '2', same: 'true', files: '', kept: '"LDS"'}
    - {n: '60', sds: '2', same: 'true', files: front.yaml, kept: '"CDS"'}
    run:
    - xds publish ${other} ${files} secret.yaml --version release-${n}
    - check: others-keep-version
      hint: per-type
      settled: 'cel.bind(p, publishes[size(publishes) - 1], [${kept}].all(t, p.before[?t].?version.orValue("") == p.after[?t].?version.orValue("")))'
    - check: every-type
      hint: per-type
      settled: 'cel.bind(p, publishes[size(publishes) - 1], "SDS" in p.after && (p.before[?"SDS"].?version.orValue("") == p.after.SDS.version) == ${same})'

  - {check: errors-returned, try: 'xds publish ${other} address.yaml --version unknown-type'}
  - {check: errors-returned, settled: 'command.error != ""'}

questions:
- id: replicas
  choices: [counter, digest, clock]
- id: still-large
  choices: [all-endpoints, one, everything]
