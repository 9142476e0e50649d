id: crd/stale-generation
number: 6
minutes: 25
core: true
parts: [controller]
files: [reconcile.go]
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

- id: hide
  run:
  - controller resume
  - eventually: 'instances["demo"].applied.generation == 8'
  - settled: 'instances["demo"].observedGeneration == 8'

- id: fix
  exercise: true
  run:
  - crd install
  - object apply demo.yaml
  - object patch gi/demo spec.message=two
  - object patch gi/demo spec.message=three
  - object patch gi/demo spec.message=four
  - object patch gi/demo spec.message=five
  - object patch gi/demo spec.message=hi
  - {check: claims-only-applied, never: 'instances["demo"].claimed > instances["demo"].applied.generation', hint: two-objects}
  - {check: comes-to-rest, never: 'api.writes[?"controller"].orValue(0) > 60'}
  - controller start
  - {check: catches-up, settled: 'instances["demo"].observedGeneration == 6 && instances["demo"].applied.generation == 6'}

  # The spec moves while the Deployment is being written.
  - controller pause
  - object patch gi/demo spec.message=hello
  - api hold deployments
  - controller step
  - object patch gi/demo spec.message=bye
  - object await demo
  - api release
  - controller resume
  - {check: catches-up, eventually: 'instances["demo"].observedGeneration == 8'}

  # The spec moves while status is being written.
  - controller pause
  - object patch gi/demo spec.message=again
  - api hold gatewayinstances/status
  - controller step
  - object patch gi/demo spec.message=done
  - object await demo
  - api release
  - controller resume
  - {check: catches-up, settled: 'instances["demo"].observedGeneration == 10 && instances["demo"].applied.generation == 10'}

questions:
- id: subresource
  choices: [conflict, nothing, capped]
- id: waiter
  choices: [condition, both, version]
