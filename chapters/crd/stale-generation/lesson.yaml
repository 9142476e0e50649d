id: crd/stale-generation
number: 6
minutes: 25
core: true
parts: [controller]
files: [reconcile.go]
offLimits: [controller.Controller.ConfirmApplied, controller.Controller.Reconcile]
steps:
- id: promise
  view: objects demo
  setup:
  - crd install
  - object apply demo.yaml
  - object patch gi/demo spec.message=two
  - object patch gi/demo spec.message=three
  - object patch gi/demo spec.message=four
  - object patch gi/demo spec.message=five
  - controller start
  run:
  - controller pause
  - object patch gi/demo spec.message=hi
  - object await demo
  - controller step
  - settled: 'instances["demo"].observedGeneration == 6 && instances["demo"].applied.generation == 6'
  - settled: 'events.exists(e, e.kind == "told" && e.version == "6" && !e.failed)'

- id: hold
  setup:
  - controller resume
  - controller pause
  goal:
    # A write is held, and no round has read the newest generation.
    reached: >-
      api.held.exists(h, h.actor == "controller") &&
      !events.exists(e, e.kind == "read" && e.gist.startsWith("gen " + string(instances["demo"].generation) + " "))
    other:
    - api hold deployments
    - controller resume
    - object patch gi/demo spec.replicas=2
    - object patch gi/demo spec.replicas=3
  run:
  - object patch gi/demo spec.message=hello
  - api hold deployments
  - controller step
  - object patch gi/demo spec.message=bye
  - object await demo
  - settled: 'api.held.size() == 1 && instances["demo"].generation == 8 && instances["demo"].observedGeneration == 6'

- id: break
  predict: {choices: [gen-6, gen-7, gen-8], observed: '"gen-" + string(instances["demo"].observedGeneration)'}
  run:
  - api release
  - settled: 'instances["demo"].observedGeneration == 8 && instances["demo"].applied.generation == 7'
  - settled: 'events.exists(e, e.kind == "told" && e.version == "8" && e.failed)'
  - settled: 'events.exists(e, e.type == "gatewayinstances/status" && e.gist == "observed = 8" && e.status == 200)'

- id: envoy
  needs: envoy
  view: applied message demo
  run:
  - instance request demo
  - settled: 'served["demo"].reply == "hello" && instances["demo"].message == "bye" && instances["demo"].observedGeneration == 8'

- id: hide
  view: objects demo
  run:
  - controller resume
  - eventually: 'instances["demo"].applied.generation == 8'
  - settled: 'instances["demo"].observedGeneration == 8'

- id: fix
  exercise: true
  vary: {team: name, app: name, word: name}
  run:
  - crd install
  - object apply demo.yaml
  - each: [two, three, four, five, hi]
    run: ['object patch gi/demo spec.message=${it}']
  - each: [{key: demo}, {key: '${team}/${app}'}, {key: '${word}'}]
    run:
    - {check: claims-only-applied, never: 'instances["${key}"].claimed > instances["${key}"].applied.generation', hint: two-objects}
  - {check: comes-to-rest, never: 'api.writes[?"controller"].orValue(0) > 80'}
  - controller start
  - object create namespace/${team}
  - object create gi/${team}/${app} spec.replicas=0
  - each: [{key: demo}, {key: '${team}/${app}'}]
    run:
    - &caught-up
      check: catches-up
      settled: >-
        instances["${key}"].applied.generation == instances["${key}"].generation &&
        instances["${key}"].observedGeneration == instances["${key}"].generation &&
        instances["${key}"].conditions["Applied"].observedGeneration == instances["${key}"].generation &&
        instances["${key}"].conditions["Applied"].status == "True"

  # The spec moves while the Deployment is being written, and while status is.
  - each:
    - {key: demo, held: deployments, first: spec.message=hello, then: spec.message=bye}
    - {key: demo, held: gatewayinstances/status, first: 'spec.message=${word}', then: spec.message=done}
    - {key: '${team}/${app}', held: deployments, first: 'spec.message=${word}', then: spec.replicas=1}
    run:
    - controller pause
    - object patch gi/${key} ${first}
    - api hold ${held}
    - controller step
    - object patch gi/${key} ${then}
    - object await ${key}
    - api release
    - controller resume
    - *caught-up

  # The instance is replaced during the round, by one that is also at generation 1.
  - each: [{key: '${word}', held: deployments}, {key: '${word}', held: gatewayinstances/status}]
    run:
    - api hold ${held} --name ${key}
    - object create gi/${key} spec.replicas=0 spec.message=old
    - controller pause
    - &drop-finalizers {try: 'object patch gi/${key} metadata.finalizers=null'}
    - object delete gi/${key}
    - object create gi/${key} spec.replicas=0 spec.message=new
    - api release
    - controller resume
    - *caught-up
    - controller pause
    - *drop-finalizers
    - object delete gi/${key}
    - try: object delete deploy/${key}
    - controller resume

  # Writes are refused, with a conflict and otherwise.
  - each:
    - {key: demo, failing: deployments --status 409 --times 6, replicas: 2}
    - {key: demo, failing: gatewayinstances/status --times 2, replicas: 0}
    run:
    - api fail ${failing}
    - object patch gi/${key} spec.replicas=${replicas}
    - api release
    - *caught-up

  # The number is right, but the condition is gone.
  - each: [{key: demo}]
    run:
    - object patch gi/${key} status.conditions=null --status
    - object patch gi/${key} metadata.labels.round=mend
    - *caught-up

  - object patch gi/demo metadata.labels.round=idle
  - {check: comes-to-rest, settled: 'api.recent[api.recent.size() - 1].actor != "controller"'}

questions:
- id: subresource
  choices: [conflict, nothing, capped]
- id: waiter
  choices: [condition, version, both]
