id: xds/unchanged-version
number: 2
minutes: 15
core: true
parts: [xds]
files: [version.go]
waive: [handles-errors]
steps:
- id: serve
  view: xds EDS
  run:
  - backend start blue green
  - xds publish edge-a shop.yaml blue.yaml --version release-17
  - client start old --node edge-a
  - client request old --until blue
  - settled: 'watches.exists(w, w.type == "EDS" && w.version == "release-17")'

- id: break
  predict: {choices: [blue, green, error], observed: 'replies["old"]'}
  goal:
    reached: 'streams.exists(s, s.name == "old" && s.types.EDS.stale && s.types.EDS.acked == snapshots["edge-a"].types.EDS.version)'
    other:
    - xds publish edge-a shop.yaml blue.yaml --version mine
    - xds publish edge-a shop.yaml green.yaml --version mine
  run:
  - xds publish edge-a shop.yaml green.yaml --version release-17
  - client request old
  - settled: 'replies["old"] == "blue" && clients["edge-a"].types.EDS.stale && publishes[1].woken == 0'

- id: newcomer
  predict: {choices: [blue, green], observed: 'replies["new"]'}
  run:
  - client start new --node edge-a
  - client request new
  - client request old
  - settled: 'replies["new"] == "green" && replies["old"] == "blue"'
  - settled: 'streams.all(s, s.types.EDS.acked == "release-17" && s.stale == (s.name == "old"))'

- id: bump
  run:
  - xds publish edge-a shop.yaml green.yaml --version release-18
  - client request old --until green
  - settled: 'streams.all(s, !s.stale) && publishes[2].woken == 8'

- id: fix
  exercise: true
  view: xds EDS old
  vary: {app: name, was: name, now: name}
  run:
  - backend start blue green
  - xds publish edge-a shop.yaml blue.yaml
  - client start old --node edge-a
  - {check: first-snapshot-served, settled: 'clients["edge-a"].types.EDS.acked != "" && !clients["edge-a"].stale'}
  - client request old --until blue

  - xds publish edge-a shop.yaml green.yaml
  - client request old
  - {check: old-client-updated, settled: '!clients["edge-a"].stale', hint: what-wakes-a-watch}
  - client request old --until green

  # Only the route differs this time.
  - xds publish edge-a shop-timeout.yaml green.yaml
  - {check: every-type-counts, settled: '!clients["edge-a"].stale', hint: two-ways}

  - xds publish edge-a shop.yaml blue.yaml
  - {check: old-client-updated, settled: '!clients["edge-a"].stale', hint: what-wakes-a-watch}
  - client request old --until blue
  - check: one-meaning-per-version
    hint: two-ways
    settled: 'publishes.all(a, publishes.all(b, a.version != b.version || a.after.all(t, a.after[t].digest == b.after[t].digest)))'

  # Each of these differs from the first in one place, and has the same size.
  - each: [{prefix: '${was}', route: '${was}', timeout: 1s, first: blue, second: green, secret: '${was}', greeting: '${was}'}]
    run:
    - xds publish edge-b shop-envoy.yaml services.yaml blue.yaml
    - each:
      - {type: LDS, prefix: '${now}'}
      - {type: RDS, route: '${now}'}
      - {type: CDS, timeout: 2s}
      - {type: EDS, first: green}
      - {type: EDS, second: blue}
      - {type: EDS, first: green, second: blue}
      - {type: SDS, secret: '${now}'}
      - {type: RTDS, greeting: '${now}'}
      shuffle: true
      run:
      - xds publish edge-b shop-envoy.yaml services.yaml blue.yaml
      - check: every-change-counts
        hint: two-ways
        settled: 'publishes.filter(p, p.key == "edge-b" && p.version == publishes[size(publishes) - 1].version).size() == 1'
  - {check: removal-counts, do: xds publish edge-b shop-envoy.yaml blue.yaml}
  - {check: removal-counts, do: xds publish edge-b shop-envoy.yaml}
  - {check: removal-counts, do: xds publish edge-b empty.yaml}
  - check: removal-counts
    hint: two-ways
    settled: 'cel.bind(v, publishes.filter(p, p.key == "edge-b").map(p, p.version), v.distinct() == v && !("" in v))'

  # program.go answers the name thousands by asking for thousands of versions.
  - each: [{kind: service.runtime.v3.Runtime, name: '${app}'}]
    run:
    - xds publish edge-c shop-envoy.yaml blue.yaml green.yaml
    - xds publish edge-c shop-envoy.yaml green.yaml blue.yaml
    - check: last-duplicate-counts
      hint: two-ways
      settled: 'publishes.filter(p, p.key == "edge-c").map(p, p.version).distinct().size() == 2'
    - xds publish edge-d named.yaml
    - each: [{kind: extensions.transport_sockets.tls.v3.Secret}]
      run:
      - xds publish edge-d named.yaml
      - {check: type-counts, hint: two-ways, settled: 'publishes.filter(p, p.key == "edge-d").map(p, p.version).distinct().size() == 2'}
    - each: [{name: thousands}]
      run:
      - {check: never-runs-out, hint: two-ways, do: xds publish edge-d named.yaml}

  - xds publish edge-a shop.yaml green.yaml
  - {check: old-client-updated, settled: '!clients["edge-a"].stale', hint: what-wakes-a-watch}
  - client request old --until green

questions:
- id: rollback
  choices: [ignored, sent, refused]
- id: evidence
  choices: [versions, error, content]
