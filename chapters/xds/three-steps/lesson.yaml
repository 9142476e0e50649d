id: xds/three-steps
number: 4
minutes: 20
core: true
parts: [xds]
files: [publish.go]
steps:
- id: build
  view: references
  predict:
    choices: [both, address, neither]
    observed: 'publishes[0].error == "" ? "neither" : publishes[1].error == "" ? "address" : "both"'
  setup:
  - backend start blue green
  run:
  - try: xds publish edge-a address.yaml --version v1
  - settled: 'publishes[0].error.contains("unknown resource type") && !("edge-a" in snapshots)'
  - xds publish edge-a nonsense.yaml --version v2
  - settled: 'snapshots["edge-a"].types.CDS.version == "v2"'

- id: good
  fresh: starter
  setup:
  - backend start blue green
  run:
  - xds publish edge-a shop.yaml blue.yaml --version v1
  - client start old --node edge-a
  - client request old --until blue
  - settled: 'snapshots["edge-a"].consistent'

- id: replace
  predict:
    choices: [v1, v2]
    observed: 'snapshots["edge-a"].types.CDS.version'
  goal:
    reached: '!snapshots["edge-a"].consistent'
    other: [xds publish edge-a green.yaml --version mine]
  run:
  - xds publish edge-a shop.yaml --version v2
  - client start new --node edge-a
  - client request new
  - settled: '!snapshots["edge-a"].consistent && publishes[1].error == "" && replies["new"] == "error"'

- id: no-wait
  view: sync old
  fresh: starter
  predict:
    choices: [waits, error, returns-nil]
    observed: 'publishes[1].error == "" ? "returns-nil" : "error"'
  setup:
  - backend start blue green
  - xds publish edge-a shop.yaml blue.yaml --version v1
  - client start old --node edge-a
  - client request old --until blue
  run:
  - xds hold old responses
  - xds publish edge-a shop.yaml green.yaml --version v2
  - client request old
  - settled: 'replies["old"] == "blue" && clients["edge-a"].types.EDS.acked == "v1" && clients["edge-a"].held.size() == 4'

- id: fix
  view: references
  exercise: true
  vary: {key: name, other: name, app: name, v: name, next: name}
  run:
  - backend start blue green
  - {check: good-is-published, do: 'xds publish ${key} shop-envoy.yaml blue.yaml --version ${v}'}
  - {check: good-is-published, settled: 'snapshots["${key}"].types.EDS.version == "${v}"'}
  - client start proxy --node ${key} --subscriber
  - {check: good-is-published, do: 'xds publish ${other} shop-envoy.yaml green.yaml --version ${other}'}

  # Each is refused under the version that a good one then takes.
  - each:
    - {files: shop-envoy.yaml}
    - {files: shop-envoy.yaml endpoints.yaml, name: 'orders-${app}'}
    - {files: shop-envoy.yaml blue.yaml endpoints.yaml, name: '${app}'}
    - {files: shop-envoy.yaml blue.yaml cluster.yaml}
    - {files: shop-envoy.yaml blue.yaml alias.yaml, name: '${app}-v2'}
    - {files: shop-envoy.yaml blue.yaml listener.yaml}
    - {files: shop-envoy.yaml blue.yaml routes.yaml, name: '${app}'}
    - {files: shop-envoy.yaml blue.yaml listener.yaml routes.yaml, name: '${app}s'}
    - {files: shop-envoy.yaml blue.yaml scope.yaml}
    - {files: blue.yaml}
    - {files: shop-envoy.yaml blue.yaml address.yaml}
    run:
    - {check: caller-is-told, try: 'xds publish ${key} ${files} --version ${next}'}
    - {check: bad-is-never-served, settled: '!events.exists(e, e.kind == "response" && e.version == "${next}")', hint: order}
    - check: last-good-is-kept
      hint: keep
      settled: 'snapshots["${key}"].types.EDS.version == "${v}" && snapshots["${key}"].consistent && snapshots["${other}"].types.EDS.version == "${other}"'
    - {check: caller-is-told, settled: 'command.error != ""'}
  - each: [{files: shop-envoy.yaml}]
    run:
    - {check: caller-is-told, try: 'xds publish new-${key} ${files} --version ${next}'}
    - {check: first-is-checked, settled: '!("new-${key}" in snapshots) && command.error != ""', hint: order}
  - client stop proxy

  # A version that the key already holds says nothing of the content, bad or good.
  - {check: caller-is-told, try: 'xds publish ${key} shop-envoy.yaml --version ${v}'}
  - {check: last-good-is-kept, hint: keep, settled: '"${key}" in snapshots && snapshots["${key}"].consistent'}
  - {check: caller-is-told, settled: 'command.error != ""'}
  - each:
    - {version: '${v}', files: shop-envoy.yaml blue.yaml others.yaml, count: '8'}
    - {version: '${next}', files: shop-envoy.yaml green.yaml, count: '4'}
    - {version: '2', files: empty.yaml, count: '0'}
    - {version: '10', files: shop-envoy.yaml blue.yaml others.yaml, count: '8'}
    - {version: '3', files: shop-envoy.yaml blue.yaml alias.yaml, name: orders, count: '5'}
    - {version: '4', files: shop-envoy.yaml blue.yaml scope.yaml routes.yaml, name: '${app}', count: '6'}
    - {version: '5', files: shop-envoy.yaml blue.yaml alias.yaml endpoints.yaml, name: '${app}-v2', count: '6'}
    - {version: '6', files: shop-envoy.yaml blue.yaml alias.yaml endpoints.yaml, name: '${app}-v2', count: '6'}
    run:
    - {check: good-is-published, do: 'xds publish ${key} ${files} --version ${version}'}
    - check: good-is-published
      settled: >-
        cel.bind(held, snapshots["${key}"].types,
          held.all(t, held[t].version == "${version}") && held.map(t, held[t].resources.map(n, n)).flatten().size() == ${count})

questions:
- id: nil-means
  choices: [stored, sent, accepted]
- id: first
  choices: [empty, waits, error]
