id: crd/conflict
number: 10
minutes: 30
core: true
parts: [controller]
files: [write.go]
offLimits: [controller.Controller.EnsureDeployment, controller.Controller.ApplyDeployment, controller.Controller.Reconcile]
steps:
- id: refused
  view: writes 2 gatewayinstances gatewayinstances/status
  setup:
  - crd install
  - object apply demo.yaml
  - controller start --image envoy:1 --paused
  predict:
    choices: [merged, refused, erases]
    observed: 'instances["demo"].observedGeneration == 0 ? "refused" : "team" in objects["gatewayinstance/demo"].labels ? "merged" : "erases"'
  run:
  - api hold gatewayinstances/status
  - controller step
  - object patch gi/demo metadata.labels.team=red
  - api release
  - settled: 'api.recent[api.recent.size() - 1].status == 409'

- id: overwrite
  view: writes 3 deployments team replicas
  setup: [controller resume]
  goal:
    reached: >-
      api.recent.exists(w, w.actor == "controller" && w.resource == "deployments" &&
      w.fields.exists(f, w.fields[f].fate == "erased" && !f.contains(".containers.")))
    other:
    - api hold deployments
    - object patch deploy/demo spec.replicas=2
    - object patch deploy/demo spec.minReadySeconds=5
    - api release
  run:
  - api hold deployments
  - object patch gi/demo spec.message=hello
  - object patch deploy/demo metadata.labels.team=red
  - api release
  - settled: '!("team" in objects["deployment/demo"].labels) && instances["demo"].applied.message == "hello"'
  - settled: 'api.recent.exists(w, w.resource == "deployments" && w.status == 409)'

- id: apply
  view: writers deployment/demo replicas image
  setup: [controller pause]
  run:
  - object apply sidecar.yaml --manager mesh
  - settled: 'objects["deployment/demo"].body.spec.template.spec.containers.size() == 2'
  - settled: 'objects["deployment/demo"].writers.exists(w, w.manager == "mesh" && "spec.template.spec.containers[sidecar].image" in w.paths)'

- id: claim
  view: writes 1 + writers deployment/demo replicas image
  predict: {choices: [accepted, refused], observed: 'api.last.status == 409 ? "refused" : "accepted"'}
  run:
  - try: object apply scale.yaml --manager autoscaler
  - settled: 'api.last.status == 409 && api.last.refusal.contains("\"controller\"") && instances["demo"].applied.replicas == 1'

- id: force
  view: writers deployment/demo replicas image
  run:
  - object apply scale.yaml --manager autoscaler --force
  - settled: 'objects["deployment/demo"].writers.filter(w, "spec.replicas" in w.paths).map(w, w.manager) == ["autoscaler"]'

- id: no-lock
  predict:
    choices: [refused, skips, wins]
    observed: 'instances["demo"].applied.replicas == 1 ? "wins" : queue.retries == [] ? "skips" : "refused"'
  run:
  - controller resume
  - settled: 'objects["deployment/demo"].writers.filter(w, "spec.replicas" in w.paths).map(w, w.manager) == ["controller"]'
  - settled: 'objects["deployment/demo"].body.spec.template.spec.containers.size() == 1'

- id: patch
  setup: [controller pause, object apply sidecar.yaml --manager mesh]
  predict:
    choices: [stays, erased]
    observed: 'objects["deployment/demo"].body.spec.template.spec.containers.size() == 1 ? "erased" : "stays"'
  run:
  - >-
    object patch deploy/demo 'spec.template.spec.containers=[{name: envoy, image: "envoy:2"}]'
  - settled: 'objects["deployment/demo"].body.spec.template.spec.containers.map(c, c.image) == ["envoy:2"]'

- id: fix
  exercise: true
  view: writes 2 deployments mesh image replicas
  vary: {team: name, app: name, word: name, tag: name}
  run:
  - crd install
  - controller start --image envoy:${tag}
  - object create namespace/${team}
  - each: [{key: demo}, {key: '${team}/${app}'}]
    run:
    - object create gi/${key} spec.replicas=1
    - object patch gi/${key} spec.replicas=0 spec.message=${word}
    - &applied
      check: own-fields-set
      hint: three-ways
      settled: >-
        instances["${key}"].applied.replicas == instances["${key}"].replicas &&
        instances["${key}"].applied.message == instances["${key}"].message &&
        instances["${key}"].applied.image == "envoy:${tag}" &&
        objects["deployment/${key}"].body.spec.template.spec.containers.filter(c, c.name == "envoy").size() == 1 &&
        instances["${key}"].applied.owned && queue.retries == []

  - each: [{key: '${team}/${app}'}]
    run:
    # The mesh's fields are there before the round reads.
    - each: [{release: 1}]
      run:
      - &mesh {check: claims-only-its-own, do: object apply mesh.yaml --manager mesh, hint: three-ways}
      - object patch gi/${key} spec.replicas=2
      - *applied
      - check: keeps-theirs
        hint: edit-in-place
        settled: &mesh-intact >-
          cel.bind(spec, objects["deployment/${key}"].body.spec,
          objects["deployment/${key}"].labels["mesh"] == "${release}" && spec.minReadySeconds == ${release} &&
          spec.template.metadata.annotations.mesh == "${release}" && spec.template.spec.containers.size() == 2 &&
          spec.template.spec.containers.exists(c, c.name == "envoy-${word}" && c.image == "mesh:${release}" && !has(c.args)) &&
          spec.template.spec.containers.exists(c, c.name == "envoy" && c.env[0].value == "${release}"))

    # They change between the read and the write: that of the first attempt, and that of a later one.
    - each: [{release: 2}]
      run:
      - api hold deployments
      - object patch gi/${key} spec.message=${word}-${release}
      - *mesh
      - api release
      - *applied
      - &survives {check: survives-race, settled: *mesh-intact, hint: stale-copy}
    - each: [{release: 3, conflicts: 1}, {release: 4, conflicts: 2}]
      run:
      - api fail deployments --status 409 --times ${conflicts}
      - api hold deployments
      - object patch gi/${key} spec.message=${word}-${release}
      - *mesh
      - api release
      - *applied
      - *survives

    # Conflicts go on for longer than any one round should try.
    - api fail deployments --status 409 --times 7
    - object patch gi/${key} spec.replicas=1
    - api release
    - *applied

  - each: [{key: demo}]
    run:
    # Meanwhile a label goes, and a container comes in front.
    - object patch deploy/demo metadata.labels.${word}=old
    - api hold deployments
    - object patch gi/demo spec.message=race
    - >-
      object patch deploy/demo metadata.labels.${word}=null
      'spec.template.spec.containers=[{name: ${app}, image: "envoy:${tag}", args: [theirs]}, {name: envoy, image: "envoy:${tag}"}]'
    - api release
    - *applied
    - check: survives-race
      hint: stale-copy
      settled: >-
        !("${word}" in objects["deployment/demo"].labels) &&
        objects["deployment/demo"].body.spec.template.spec.containers.exists(c, c.name == "${app}" && c.args == ["theirs"])

    # Someone else sets the controller's own fields, or removes its container.
    - each:
      - spec.replicas=3
      - >-
        'spec.template.spec.containers=[{name: envoy, image: stray, args: [a, b, c, d, e, f, g]}, {name: ${app}, image: theirs, args: [theirs]}]'
      - >-
        'spec.template.spec.containers=[{name: ${app}, image: theirs, args: [theirs]}]'
      run:
      - object patch deploy/demo ${it}
      - *applied
      - check: keeps-theirs
        hint: edit-in-place
        settled: 'objects["deployment/demo"].body.spec.template.spec.containers.exists(c, c.name == "${app}" && c.args == ["theirs"])'

questions:
- {id: retry, choices: [wait, again, blank]}
- {id: omit, choices: [removed, kept, refused]}
- {id: scaler, choices: [polite, first, leave]}
