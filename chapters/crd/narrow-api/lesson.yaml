id: crd/narrow-api
number: 14
minutes: 15
parts: [controller]
steps:
- id: wide
  view: applied fields spec.deployment
  predict:
    choices: [refused, one, ten]
    observed: 'api.last.status >= 400 ? "refused" : instances["demo"].applied.replicas == 10 ? "ten" : "one"'
  setup:
  - object apply wide.yaml
  - object apply demo.yaml
  - controller start
  goal:
    reached: 'instances.exists(i, instances[i].applied.replicas > 3)'
    other: ['object create gi/more spec.replicas=0 spec.deployment.replicas=4']
  run:
  - object patch gi/demo spec.deployment.replicas=10
  - settled: 'instances["demo"].replicas == 1 && instances["demo"].applied.replicas == 10'

- id: overwrite
  view: applied fields spec.deployment + writes 1 deployments image
  setup: [object patch gi/demo spec.deployment=null]
  run:
  - object replace pin.yaml
  - settled: >-
      cel.bind(envoy, objects["deployment/demo"].body.spec.template.spec.containers[0],
      envoy.image == "envoy:v1.28" && !("--log-level=debug" in envoy.args))
  - settled: 'instances["demo"].observedGeneration == instances["demo"].generation'

- id: unknown
  view: writes 2 user + applied fields
  predict:
    choices: [refused, applied, stuck]
    observed: 'api.last.status >= 400 ? "refused" : instances["demo"].applied.message == "bye" ? "applied" : "stuck"'
  goal:
    reached: 'queue.retries != [] && instances["demo"].applied.message != instances["demo"].message'
    other: [object patch gi/demo spec.deployment.replicaz=2 spec.message=later]
  run:
  - object patch gi/demo spec.deployment.rollbackTo.revision=1
  - object patch gi/demo spec.message=bye
  - settled: 'instances["demo"].applied.message == "gateway ready" && queue.retries.exists(r, r.error.contains("rollbackTo"))'

- id: narrow
  view: writes 1 user + applied fields
  fresh: starter
  setup:
  - crd install
  - object apply demo.yaml
  - controller start
  run:
  - object patch gi/demo spec.deployment.rollbackTo.revision=1 spec.message=bye
  - settled: 'api.last.fields["spec.deployment.rollbackTo.revision"].fate == "pruned" && instances["demo"].applied.message == "bye"'

questions:
- {id: logs, choices: [args, level, annotation]}
- {id: full-schema, choices: [everything, nothing, typos]}
- {id: later, choices: [add, remove, same]}
