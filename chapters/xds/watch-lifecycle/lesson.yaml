id: xds/watch-lifecycle
number: 9
minutes: 15
core: true
parts: [xds]
steps:
- id: park
  view: watches EDS
  setup:
  - backend start blue green
  run:
  - xds publish edge-a shop-envoy.yaml blue.yaml payments.yaml --version v1
  - client start edge-a --subscriber --ask EDS=orders
  - settled: 'endedWatches.filter(w, w.type == "EDS").map(w, w.status) == ["answered"]'
  - settled: 'watches.filter(w, w.type == "EDS").map(w, w.version) == ["v1"]'

- id: answer
  predict:
    choices: [same, new, none]
    noCode: true
    observed: 'endedWatches.filter(w, w.type == "EDS").size() == 1 ? "same" : watches.exists(w, w.type == "EDS") ? "new" : "none"'
  run:
  - xds publish edge-a shop-envoy.yaml green.yaml payments.yaml --version v2
  - settled: 'endedWatches.filter(w, w.type == "EDS").map(w, w.status) == ["answered", "answered"]'

- id: replace
  predict:
    choices: [at-once, next-version]
    noCode: true
    observed: '"payments" in clients["edge-a"].types.EDS.holds ? "at-once" : "next-version"'
  goal:
    reached: 'streams.exists(s, s.name == "edge-a" && "payments" in s.types.EDS.holds)'
    other: [client subscribe edge-a EDS payments]
  run:
  - client subscribe edge-a EDS orders payments
  - settled: 'endedWatches.filter(w, w.type == "EDS").map(w, w.status) == ["answered", "answered", "replaced", "answered"]'
  - settled: 'clients["edge-a"].types.EDS.askedWith == "v2" && clients["edge-a"].types.EDS.sent == "v2"'

- id: cancel
  run:
  - client stop edge-a
  - settled: 'watches == [] && watchCounts == {"edge-a": 0} && endedWatches.exists(w, w.type == "EDS" && w.status == "cancelled")'

- id: leak
  predict:
    choices: [one, three]
    noCode: true
    observed: 'watches.filter(w, w.type == "EDS").size() == 3 ? "three" : "one"'
  goal:
    reached: 'watches.exists(w, w.status == "leaked")'
    other: [client stop edge-a]
  setup:
  - xds restart --leak-watches
  - xds publish edge-a shop-envoy.yaml blue.yaml --version v3
  - client start edge-a --subscriber
  run:
  - client reconnect edge-a
  - client reconnect edge-a
  - settled: 'streams.size() == 1 && watchCounts["edge-a"] == 12 && watches.filter(w, w.status == "leaked").size() == 8'

questions:
- id: idle
  choices: [polls, entries, goroutines]
- id: held-ack
  choices: [newest, both, neither]
- id: appears
  choices: [woken, cancelled, parked]
