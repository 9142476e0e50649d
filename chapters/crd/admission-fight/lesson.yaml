id: crd/admission-fight
number: 10
minutes: 25
parts: [controller]
files: [reconcile.go]
steps:
- id: calm
  view: writes 1 deployments image
  setup:
  - crd install
  - controller start
  run:
  - object apply demo.yaml
  - settled: 'instances["demo"].observedGeneration == 1 && queue.retries == []'

- id: rewrite
  view: writes 1 deployments image
  setup: [controller pause]
  run:
  - webhook set deployments spec.template.spec.containers.0.image=mirror.example/envoy
  - object patch gi/demo spec.message=hello
  - controller step
  - settled: 'api.recent.exists(w, w.status == 200 && w.fields.exists(f, f.endsWith(".image") && w.fields[f].fate == "admission"))'
  - settled: 'instances["demo"].applied.message == "hello"'

- id: fight
  view: writes 3 deployments image
  predict:
    choices: [controller-wins, rests, for-ever]
    observed: >-
      objects["deployment/demo"].body.spec.template.spec.containers[0].image != "mirror.example/envoy" ? "controller-wins" :
      queue.retries == [] ? "rests" : "for-ever"
  run:
  - controller resume
  - settled: 'api.noOps["controller"] >= 3 && queue.retries.size() == 1 && instances["demo"].observedGeneration == 1'

- id: cost
  view: objects demo
  run:
  - controller pause
  - object await demo
  - settled: 'instances["demo"].applied.generation == 2 && instances["demo"].observedGeneration == 1 && !events.exists(e, e.kind == "told")'

- id: fix
  view: writes 2 deployments image replicas
  exercise: true
  run:
  - crd install
  - webhook set deployments spec.template.spec.containers.0.image=cache.example/proxy
  - object apply demo.yaml
  - {check: comes-to-rest, never: 'api.writes[?"controller"].orValue(0) > 200', hint: whose-difference}
  - controller start
  - &rests {check: comes-to-rest, settled: 'queue.retries == []', hint: whose-difference}
  - &reports
    check: applies-and-reports
    settled: 'instances["demo"].applied.generation == instances["demo"].generation && instances["demo"].observedGeneration == instances["demo"].generation'
  - object patch gi/demo spec.message=hello
  - *rests
  - *reports

  # Rounds in which there is nothing to do.
  - object patch gi/demo metadata.labels.round=a
  - object patch gi/demo metadata.labels.round=b
  - object patch gi/demo metadata.labels.round=c
  - object patch gi/demo metadata.labels.round=d
  - {check: no-futile-writes, settled: 'api.noOps[?"controller"].orValue(0) <= 2', hint: ask-the-server}

  - object patch deploy/demo spec.replicas=3
  - {check: undoes-edits, settled: 'instances["demo"].applied.replicas == 1', hint: still-yours}

  # The image is changed behind the controller's back, and then admission has no view on it.
  - controller pause
  - webhook set deployments spec.template.spec.containers.0.image=stray.example/proxy
  - object patch deploy/demo metadata.labels.edited=once
  - webhook clear
  - controller resume
  - {check: undoes-edits, settled: 'objects["deployment/demo"].body.spec.template.spec.containers[0].image != "stray.example/proxy"', hint: still-yours}
  - *rests

questions:
- {id: stamp, choices: [rests, loops, refused]}
- {id: prefix, choices: [admitted, wanted, either]}
