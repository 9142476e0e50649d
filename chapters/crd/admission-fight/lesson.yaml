id: crd/admission-fight
number: 12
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
  vary: {team: name, app: name, mirror: name, word: name}
  run:
  - crd install
  - webhook set deployments spec.template.spec.containers.0.image=${mirror}.example/proxy
  - object create namespace/${team}
  - object create gi/${team}/${app} spec.replicas=1
  - {check: comes-to-rest, never: 'api.writes[?"controller"].orValue(0) > 200', hint: whose-difference}
  - controller start --image envoy:${word}
  - &rests {check: comes-to-rest, settled: 'queue.retries == []', hint: whose-difference}
  - &reports
    check: applies-and-reports
    settled: >-
      instances["${team}/${app}"].applied.message == instances["${team}/${app}"].message &&
      instances["${team}/${app}"].observedGeneration == instances["${team}/${app}"].generation
  - object patch gi/${team}/${app} spec.message=hello
  - *rests
  - *reports
  - api fail deployments --verb get --times 3
  - object patch gi/${team}/${app} spec.message=again
  - api release
  - *rests
  - *reports

  # Rounds in which there is nothing to do. The first may still have something to learn.
  - object patch gi/${team}/${app} metadata.labels.round=a
  - object patch gi/${team}/${app} metadata.labels.round=b
  - &idle
    check: no-futile-writes
    hint: ask-the-server
    settled: 'cel.bind(real, api.recent.filter(w, !w.dryRun), real[real.size() - 1].actor != "controller")'

  - object patch deploy/${team}/${app} spec.replicas=3
  - {check: undoes-edits, settled: 'instances["${team}/${app}"].applied.replicas == 1', hint: still-yours}

  # Admission has another opinion, and on another field.
  - webhook set deployments spec.replicas=2
  - object patch gi/${team}/${app} spec.message=${word}
  - *rests
  - *reports
  - object patch gi/${team}/${app} metadata.labels.round=c
  - *idle

  # A webhook that adds its prefix again to an image that has it.
  - webhook clear
  - webhook set deployments spec.template.spec.containers.0.image=mirror/mirror/envoy:${word} --when mirror/envoy:${word}
  - webhook set deployments spec.template.spec.containers.0.image=mirror/envoy:${word} --when envoy:${word}
  - each: [first, second]
    run:
    - object patch gi/${team}/${app} spec.message=${it}
    - *rests
    - *reports
    - {check: admitted-once, settled: 'instances["${team}/${app}"].applied.image != "mirror/mirror/envoy:${word}"', hint: send-your-own}

  # The image alone is changed behind the controller's back, and then admission has no view on it.
  - controller pause
  - webhook set deployments spec.template.spec.containers.0.image=stray.example/proxy
  - object patch deploy/${team}/${app} metadata.labels.edited=once
  - webhook clear
  - controller resume
  - {check: undoes-edits, settled: 'instances["${team}/${app}"].applied.image == "envoy:${word}"', hint: still-yours}
  - >-
    object patch deploy/${team}/${app}
    'spec.template.spec.containers=[{name: sidecar, image: sidecar}, {name: envoy, image: "envoy:${word}", args: [--help]}]'
  - check: undoes-edits
    hint: still-yours
    settled: >-
      instances["${team}/${app}"].applied.message == "second" &&
      objects["deployment/${team}/${app}"].body.spec.template.spec.containers.filter(c, c.name == "envoy").size() == 1
  - *rests
  - &sidecar
    check: keeps-sidecar
    settled: 'objects["deployment/${team}/${app}"].body.spec.template.spec.containers.exists(c, c.name == "sidecar" && c.image == "sidecar" && !has(c.args))'
  - >-
    object patch deploy/${team}/${app} 'spec.template.spec.containers=[{name: sidecar, image: sidecar}]'
  - {check: undoes-edits, settled: 'instances["${team}/${app}"].applied.message == "second"', hint: still-yours}
  - *sidecar

  # A Deployment that has an instance's name, and is someone else's.
  - object apply theirs.yaml
  - object apply demo.yaml
  - check: leaves-theirs
    settled: >-
      objects["deployment/demo"].generation == 1 && objects["deployment/demo"].owners == [] &&
      queue.retries.exists(r, r.key == "default/demo")
  - object delete gi/demo

questions:
- {id: stamp, choices: [rests, loops, refused]}
- {id: prefix, choices: [admitted, wanted, either]}
