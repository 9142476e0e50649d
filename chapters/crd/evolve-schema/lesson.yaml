id: crd/evolve-schema
number: 13
minutes: 25
parts: [controller]
files: [crd.yaml]
steps:
- id: tighten
  view: reads status status.address
  predict:
    choices: [returned, hidden, fails]
    observed: '!("shop" in instances) ? "fails" : has(objects["gatewayinstance/shop"].body.status.address) ? "returned" : "hidden"'
  setup:
  - crd install
  - object create shop.yaml
  run:
  - object replace shop.yaml --status
  - object apply strict.yaml
  - settled: '!has(objects["gatewayinstance/shop"].body.status.address) && "status.address" in api.stored["gatewayinstance/shop"].fields'

- id: undo
  run:
  - crd install
  - settled: 'objects["gatewayinstance/shop"].body.status.address == "10.0.0.7"'

- id: lose
  predict:
    choices: [back, gone]
    observed: 'has(objects["gatewayinstance/shop"].body.status.address) ? "back" : "gone"'
  run:
  - object apply strict.yaml
  - object patch gi/shop metadata.labels.team=red
  - crd install
  - settled: '!has(objects["gatewayinstance/shop"].body.status.address)'

- id: optional
  view: reads spec
  run:
  - object apply optional.yaml
  - object create gi/parked spec.message=closed
  - settled: '!has(objects["gatewayinstance/parked"].body.spec.replicas) && instances["parked"].replicas == 0'
  - object apply default-one.yaml
  - settled: 'instances["parked"].replicas == 1 && instances["parked"].generation == 1 && instances["shop"].replicas == 2'

- id: fix
  view: reads replicas
  exercise: true
  run:
  - object apply optional.yaml
  - object create in-use.yaml
  - object replace in-use.yaml --status
  - {check: installs, do: object apply crd.yaml}
  - check: nothing-hidden
    hint: inventory
    settled: >-
      cel.bind(shop, objects["gatewayinstance/shop"].body, cel.bind(parked, objects["gatewayinstance/parked"].body,
      shop.spec == {"replicas": dyn(2), "message": dyn("gateway ready")} && parked.spec.message == "back soon" &&
      shop.status.observedGeneration == 1 && shop.status.address == "10.0.0.7" &&
      shop.status.listeners[0].name == "http" && shop.status.listeners[0].port == 8080 &&
      ["type", "status", "observedGeneration", "lastTransitionTime", "reason", "message"].all(f, f in parked.status.conditions[0])))
  - {check: same-meaning, settled: 'instances["parked"].replicas == 0', hint: absent}

  # What was valid to write is valid still.
  - try: object create gi/parked-too spec.message=closed
  - &writable {check: old-writers-work, settled: 'api.last.status < 300', hint: absent}
  - try: object patch gi/shop status.address=10.0.0.8 'status.listeners=[{"name":"https","port":8443}]' --status
  - *writable

  - try: object patch gi/shop status.adress=10.0.0.9 --status
  - &tight {check: tightened, settled: 'api.last.status == 422 || api.last.warnings != []', hint: every-level}
  - try: object patch gi/shop status.address=7 --status
  - *tight
  - try: object patch gi/shop 'status.listeners=[{"name":"http","port":"web"}]' --status
  - *tight
  - try: object patch gi/shop 'status.listeners=[{"name":"http","port":80,"prot":"tcp"}]' --status
  - *tight

questions:
- {id: order, choices: [controller-first, crd-first, either]}
- {id: lower-maximum, choices: [clamped, unreadable, stays]}
