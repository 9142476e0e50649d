id: crd/evolve-schema
number: 15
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
  goal:
    reached: '!("status.address" in api.stored["gatewayinstance/shop"].fields)'
    other: [object apply strict.yaml, object patch gi/shop spec.replicas=1]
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
  vary: {word: name, port: 1025..65534}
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
  - &writable {check: old-writers-work, settled: 'api.last.status < 300 && api.last.warnings == []'}
  - each:
    - 'status.address=${word}.example.test ''status.listeners=[{name: ${word}, port: ${port}}, {name: https, port: 443}]'''
    - >-
      'status.conditions=[{type: Applied, status: "False", observedGeneration: 2, lastTransitionTime: "2025-03-01T09:00:00Z", reason: Failed, message: ""}, {type: ${word}, status: Unknown, lastTransitionTime: "2025-03-01T09:00:00Z", reason: Failed, message: ""}]'
    - status.address=null status.listeners=null status.conditions=null
    run:
    - try: object patch gi/shop ${it} --status
    - *writable

  - each:
    - status.${word}=1
    - status.address=7
    - status.observedGeneration=1.5
    - status.listeners=http
    - 'status.listeners=[{name: http, port: web}]'
    - 'status.listeners=[{name: http, port: 80.5}]'
    - 'status.listeners=[{name: 7, port: 80}]'
    - 'status.listeners=[{name: http, port: 80, ${word}: tcp}]'
    - 'status.conditions=[{type: Applied, status: true, lastTransitionTime: "2025-03-01T09:00:00Z", reason: Failed, message: ""}]'
    - 'status.conditions=[{type: Applied, status: "True", observedGeneration: one, lastTransitionTime: "2025-03-01T09:00:00Z", reason: Failed, message: ""}]'
    - 'status.conditions=[{type: Applied, status: "True", ${word}: 1, lastTransitionTime: "2025-03-01T09:00:00Z", reason: Failed, message: ""}]'
    run:
    - try: object patch gi/shop '${it}' --status
    - {check: tightened, settled: 'api.last.status == 422 || api.last.warnings != []', hint: every-level}

  - each: ['0', '1', '2', '3']
    run:
    - try: object create gi/good-${it} spec.replicas=${it}
    - check: other-rules-kept
      settled: 'api.last.status == 201 && objects["gatewayinstance/good-${it}"].body.spec == {"replicas": dyn(${it}), "message": dyn("gateway ready")}'
  - try: object create chinese-256.yaml
  - {check: other-rules-kept, settled: 'api.last.status == 201 && api.last.fields["spec.message"].fate == "stored"'}
  - each: [gi/bad spec.replicas=-1, gi/bad spec.replicas=4, gi/bad spec.replicas=1.5, gi/bad, chinese-257.yaml]
    run:
    - try: object create ${it}
    - {check: other-rules-kept, settled: 'api.last.status == 422'}
  - try: object create gi/bad spec.replicas=1 spec.message=7
  - {check: other-rules-kept, settled: 'api.last.status == 422'}
  - try: object create gi/typo spec.replicas=1 spec.mesage=hi
  - {check: other-rules-kept, settled: 'api.last.fields["spec.mesage"].fate == "pruned"'}
  - each: ['', ' ', "\e[1m<$5>\n"]
    run:
    - try: object patch gi/good-1 'spec.message=${it:json}'
    - {check: other-rules-kept, settled: 'instances["good-1"].message == ${it:json}'}

questions:
- {id: order, choices: [controller-first, crd-first, either]}
- {id: lower-maximum, choices: [clamped, unreadable, stays]}
