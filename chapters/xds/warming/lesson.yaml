id: xds/warming
number: 12
minutes: 30
parts: [xds]
files: [warm.go]
# Only Publish, which is given, calls SetSnapshot where a fault can be injected.
waive: [handles-errors]
steps:
- id: break
  view: sync
  setup:
  - backend start blue green
  - xds publish edge-a front.yaml orders-1s.yaml blue.yaml --version v1
  - client start edge-a --subscriber
  predict:
    choices: [ack, nack, silence]
    observed: 'cel.bind(t, clients["edge-a"].types.CDS, t.withheld ? "silence" : t.rejecting ? "nack" : "ack")'
  goal:
    reached: 'streams.exists(s, s.warming.exists(w, w.type == "CDS" && w.replaces))'
    other:
    - xds publish edge-a front.yaml orders-3s.yaml blue.yaml --version v1 --type-version CDS=mine
  run:
  - xds publish edge-a front.yaml orders-2s.yaml blue.yaml --version v2
  - settled: 'cel.bind(c, clients["edge-a"], c.warming.map(w, w.name) == ["orders"] && c.types.CDS.acked == "v1" && c.types.EDS.parked)'

- id: blocked
  predict:
    choices: [sent, waits]
    observed: 'clients["edge-a"].types.CDS.sent == "v3" ? "sent" : "waits"'
  run:
  - xds publish edge-a front.yaml orders-3s.yaml blue.yaml --version v3
  - settled: 'publishes[2].woken == 0 && clients["edge-a"].types.CDS.sent == "v2"'

- id: timeout
  run:
  - client timeout edge-a
  - settled: 'cel.bind(t, clients["edge-a"].types.CDS, t.acked == "v2" && t.sent == "v3" && t.withheld)'

- id: overtake
  fresh: starter
  setup:
  - backend start blue green
  - xds publish edge-a front.yaml orders-1s.yaml blue.yaml --version v1
  - client start edge-a --subscriber
  predict:
    choices: [used, warming]
    observed: 'size(clients["edge-a"].warming) > 0 ? "warming" : "used"'
  run:
  - xds publish edge-a front.yaml orders-1s.yaml green.yaml --version v2
  - xds publish edge-a front.yaml orders-2s.yaml green.yaml --version v3
  - settled: 'clients["edge-a"].types.EDS.acked == "v2" && clients["edge-a"].types.CDS.withheld'

- id: delta
  fresh: starter
  setup:
  - backend start blue green
  - xds restart --ads --ordered
  - xds publish edge-a front.yaml orders-1s.yaml blue.yaml --version v1 --type-version EDS=v1
  - client start edge-a --subscriber --delta
  predict:
    choices: [cluster, both, everything]
    observed: 'cel.bind(n, publishes[1].sent["edge-a"].resources, n == 1 ? "cluster" : n == 2 ? "both" : "everything")'
  run:
  - xds publish edge-a front.yaml orders-2s.yaml blue.yaml --version v2 --type-version EDS=v2
  - settled: 'clients["edge-a"].warming.map(w, w.name) == ["orders"]'

- id: listener
  fresh: starter
  setup:
  - backend start blue green
  - xds publish edge-a front.yaml orders-1s.yaml blue.yaml --version v1
  - client start edge-a --subscriber
  run:
  - xds publish edge-a renamed.yaml orders-1s.yaml blue.yaml --version v2
  - settled: 'clients["edge-a"].warming.map(w, w.type) == ["LDS"] && clients["edge-a"].types.LDS.acked == "v2"'

- id: envoy
  needs: envoy
  fresh: starter
  setup:
  - backend start blue green
  - xds publish edge-a front.yaml orders-1s.yaml blue.yaml --version v1
  run:
  - client start edge-a --envoy
  - xds publish edge-a front.yaml orders-2s.yaml blue.yaml --version v2
  - client request edge-a
  - settled: 'envoys["edge-a"].warming["CDS"] == ["orders"] && clients["edge-a"].types.CDS.withheld && replies["edge-a"] == "blue"'

- id: fix
  exercise: true
  view: traffic
  vary: {whole: name, delta: name, one: name, two: name, pool: name, fixed: name, twin: name}
  setup: [backend start blue green]
  run:
  - each:
    - {node: '${whole}', flags: --subscriber}
    - {node: '${delta}', flags: --subscriber --delta}
    run:
    - each: [{a: '1', b: '1', c: '1', port: '1'}]
      run:
      - xds publish ${node} front.yaml orders-1s.yaml blue.yaml site.yaml --filler 10 --version r1
      - client start ${node} ${flags}
    # clusters is how many Clusters with endpoints change, and most is how many resources Delta may send.
    - each:
      - {r: r2, a: '2', b: '1', c: '1', port: '1', more: '', clusters: '1', most: '2'}
      - {r: r3, a: '3', b: '1', c: '1', port: '1', more: '', clusters: '1', most: '2'}
      - {r: r4, a: '3', b: '2', c: '1', port: '1', more: '', clusters: '1', most: '2'}
      - {r: r5, a: '3', b: '2', c: '2', port: '1', more: '', clusters: '0', most: '1'}
      - {r: r6, a: '1', b: '1', c: '1', port: '1', more: '', clusters: '2', most: '5'}
      - {r: r7, a: '1', b: '1', c: '1', port: '1', more: twin.yaml, clusters: '1', most: '3'}
      - {r: r7b, a: '1', b: '2', c: '1', port: '1', more: twin.yaml, clusters: '2', most: '3'}
      run:
      - xds publish ${node} front.yaml orders-1s.yaml blue.yaml site.yaml ${more} --filler 10 --version ${r}
      - {check: no-errors, hint: a-copy, settled: '!events.exists(e, e.source == "cache" && e.summary.contains("OnSend: "))'}
      - {check: clusters-warm, hint: after-the-cluster, settled: 'size(clients["${node}"].warming) == 0'}
      - check: content-kept
        settled: 'cel.bind(p, publishes[size(publishes) - 1], p.changed <= 3 && !clients["${node}"].stale && snapshots["${node}"].types.EDS.count == 15 && clients["${node}"].types.EDS.holds["orders"].targets == ["blue"])'
      - check: nothing-else
        hint: which-endpoints
        settled: >-
          cel.bind(t, clients["${node}"].types, t.LDS.responses == 1 && t.RDS.responses == 1 &&
          publishes[size(publishes) - 1].sent["${node}"].responses <= (${clusters} > 0 ? 2 : 1) &&
          (!clients["${node}"].delta || publishes[size(publishes) - 1].sent["${node}"].resources <= ${most}))
    # The ACK of a harmless change is slow, so the next change's endpoints overtake its Cluster.
    - xds hold ${node} requests
    - each:
      - {r: r8, a: '1', b: '2', c: '3', port: '1'}
      - {r: r9, a: '4', b: '2', c: '3', port: '2'}
      run:
      - xds publish ${node} front.yaml orders-1s.yaml blue.yaml site.yaml twin.yaml --filler 10 --version ${r}
    - xds release ${node}
    - {check: overtaken, hint: after-the-cluster, settled: 'size(clients["${node}"].warming) == 0 && !clients["${node}"].stale'}

questions:
- id: symptom
  choices: [draining, endpoints, retry]
- id: zero
  choices: [at-once, empty, stuck]
