id: crd/first-reconcile
number: 3
minutes: 25
core: true
parts: [controller]
files: [deployment.go]
steps:
- id: event
  view: rounds demo
  fresh: reference
  setup: [crd install]
  run:
  - controller start --paused
  - object apply demo.yaml
  - settled: 'queue.waiting == ["default/demo"] && !instances["demo"].applied.exists'

- id: round
  run:
  - controller step
  - controller step
  - settled: 'instances["demo"].applied.generation == 1 && instances["demo"].applied.owned'
  - settled: 'queue.rounds == 2 && api.writes["controller"] == 1'

- id: delete
  setup: [controller resume]
  predict: {choices: [gone, back], observed: 'instances["demo"].applied.exists ? "back" : "gone"'}
  run:
  - object delete deploy/demo
  - settled: 'instances["demo"].applied.exists && instances["demo"].generation == 1'

- id: others
  view: writers deployment/demo
  run:
  - object patch deploy/demo spec.replicas=3 spec.minReadySeconds=1
  - settled: 'instances["demo"].applied.replicas == 1 && objects["deployment/demo"].body.spec.minReadySeconds == 1'
  - settled: 'objects["deployment/demo"].writers.exists(w, w.manager == "user" && w.fields == ["spec.minReadySeconds"])'

- id: break
  view: rounds demo
  fresh: starter
  setup: [crd install]
  predict:
    choices: [first, last, none]
    observed: '!instances["demo"].applied.exists ? "none" : instances["demo"].applied.generation == 1 ? "first" : "last"'
  run:
  - controller start --paused
  - object apply demo.yaml
  - object patch gi/demo spec.message=hello
  - object patch gi/demo spec.replicas=2
  - settled: 'queue.depth == 1'
  - controller step
  - settled: '!instances["demo"].applied.exists && queue.retries[0].error.contains("not found")'

- id: rollout
  needs: kind
  view: owners
  fresh: reference
  setup: [crd install]
  run:
  - controller start --image cplab.local/idle:1
  - object apply demo.yaml
  - eventually: 'instances["demo"].applied.ready == 1'
  - object patch gi/demo spec.message=hello
  - eventually: >-
      objects["deployment/demo"].annotations["deployment.kubernetes.io/revision"] == "2" &&
      objects["deployment/demo"].body.status.observedGeneration == objects["deployment/demo"].generation &&
      objects["deployment/demo"].body.status.updatedReplicas == 1 && instances["demo"].applied.ready == 1 && counts["pod"] == 1

- id: cascade
  needs: local
  fresh: reference
  setup:
  - crd install
  - controller start --image cplab.local/idle:1
  - object apply demo.yaml
  - eventually: '"pod" in counts'
  run:
  - object delete gi/demo
  - eventually: '!("deployment/demo" in objects) && !("pod" in counts)'
  - settled: '!events.exists(e, e.actor == "controller" && e.kind == "delete")'

- id: fix
  exercise: true
  view: rounds demo
  run:
  - crd install
  - {check: writes-only-differences, never: 'api.writes[?"controller"].orValue(0) > 80'}
  - controller start --paused
  - object apply demo.yaml
  - object patch gi/demo spec.message=hello
  - controller resume
  - {check: created, settled: 'instances["demo"].applied.generation == 2', hint: ask-the-server}
  - {check: owned, settled: 'instances["demo"].applied.owned'}

  - object patch gi/demo spec.message=bye spec.replicas=2
  - {check: follows-the-spec, settled: 'instances["demo"].applied.generation == 3'}
  - object delete deploy/demo
  - {check: created, settled: 'instances["demo"].applied.generation == 3', hint: ask-the-server}

  - object patch deploy/demo spec.replicas=3 spec.minReadySeconds=1
  - {check: follows-the-spec, settled: 'instances["demo"].applied.replicas == 2'}
  - {check: keeps-other-fields, settled: 'objects["deployment/demo"].body.spec.minReadySeconds == 1', hint: your-fields}

  - api fail deployments --times 2
  - object patch gi/demo spec.replicas=0
  - {check: retried, settled: 'instances["demo"].applied.generation == 4'}

  - code restart
  - check: writes-only-differences
    hint: your-fields
    settled: >-
      !events.exists(restart, restart.summary == "code restart" &&
        events.exists(e, e.lastSeq > restart.seq && e.actor == "controller" && e.kind in ["create", "update", "patch", "delete"]))

questions:
- id: downtime
  choices: [replay, list, next]
- id: error
  choices: [backoff, dropped, crash]
