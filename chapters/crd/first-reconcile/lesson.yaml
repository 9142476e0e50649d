id: crd/first-reconcile
number: 3
minutes: 25
core: true
parts: [controller]
files: [deployment.go]
offLimits: [controller.Controller.ApplyDeployment, controller.Controller.EnsureDeployment, controller.Controller.Reconcile]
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
  setup: [crd install, controller start --paused]
  predict:
    choices: [first, last, none]
    observed: '!instances["demo"].applied.exists ? "none" : instances["demo"].applied.generation == 1 ? "first" : "last"'
  goal:
    reached: 'queue.retries != [] && instances.exists(i, !instances[i].applied.exists)'
    other: [controller resume, object apply demo.yaml, object patch gi/demo spec.replicas=2, object delete deploy/demo]
  run:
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
  view: rounds
  vary: {team: name, app: name, word: name, tag: 1..99}
  run:
  - crd install
  - {check: writes-only-differences, never: 'api.writes[?"controller"].orValue(0) > 80'}
  - controller start --paused --image example.test/envoy:${tag}
  - object create namespace/${team}
  - object create gi/${team}/${app} spec.replicas=1
  - object patch gi/${team}/${app} spec.message=hello
  - controller resume
  - &created {check: created, settled: 'instances["${team}/${app}"].applied.generation == instances["${team}/${app}"].generation', hint: ask-the-server}
  - &owned {check: owned, settled: 'instances["${team}/${app}"].applied.owned'}

  - each: ['spec.message=${word}', spec.replicas=2]
    shuffle: true
    run:
    - object patch gi/${team}/${app} ${it}
    - &follows
      check: follows-the-spec
      settled: >-
        instances["${team}/${app}"].applied.replicas == instances["${team}/${app}"].replicas &&
        instances["${team}/${app}"].applied.error == "" &&
        instances["${team}/${app}"].applied.message == instances["${team}/${app}"].message &&
        instances["${team}/${app}"].applied.image == "example.test/envoy:${tag}" &&
        objects["deployment/${team}/${app}"].body.spec.template.spec.containers.exists(c, c.name == "envoy" && c.args.size() == 2)
  - object delete deploy/${team}/${app}
  - *created
  - *owned
  - object patch deploy/${team}/${app} spec.replicas=3
  - *follows

  # The image alone is changed, or one argument is added. A webhook can do that to one item of a list.
  - each: [image=stray.example/proxy, args.2=--drain-time-s=1]
    run:
    - controller pause
    - webhook set deployments spec.template.spec.containers.0.${it}
    - object patch deploy/${team}/${app} metadata.labels.edited=once
    - webhook clear
    - controller resume
    - *follows

  # The container is removed. Then others add their fields, and a container in front of it.
  - >-
    object patch deploy/${team}/${app} 'spec.template.spec.containers=[{name: envoy-logs, image: logs}]'
  - *follows
  - >-
    object patch deploy/${team}/${app} spec.minReadySeconds=1 spec.template.metadata.annotations.note=kept
    spec.template.metadata.labels.team=kept spec.template.spec.serviceAccountName=kept
    'spec.template.spec.containers=[{name: envoy-logs, image: logs, args: [kept]},
    {name: envoy, image: stray, args: [--help], command: [envoy], workingDir: /kept, env: [{name: KEPT}], resources: {limits: {cpu: 1}},
    ports: [{containerPort: 8080}], imagePullPolicy: Never}]'
  - *follows
  - &keeps
    check: keeps-other-fields
    hint: your-fields
    settled: >-
      cel.bind(deployment, objects["deployment/${team}/${app}"].body, cel.bind(pod, deployment.spec.template,
      deployment.metadata.labels.edited == "once" && deployment.spec.minReadySeconds == 1 &&
      pod.metadata.annotations.note == "kept" && pod.metadata.labels.team == "kept" && pod.spec.serviceAccountName == "kept" &&
      pod.spec.containers.exists(c, c.name == "envoy-logs" && c.image == "logs" && c.args == ["kept"]) &&
      pod.spec.containers.exists(c, c.name == "envoy" && c.workingDir == "/kept" && c.env.size() == 1 && has(c.resources.limits) &&
      c.command == ["envoy"] && c.ports.size() == 1 && c.imagePullPolicy == "Never")))

  # Someone sets a field between the read and the write.
  - api hold deployments
  - object patch gi/${team}/${app} spec.replicas=3
  - object patch deploy/${team}/${app} spec.revisionHistoryLimit=3
  - api release
  - {check: keeps-late-edit, settled: 'objects["deployment/${team}/${app}"].body.spec.revisionHistoryLimit == 3'}
  - *follows

  - each: [{status: '500', replicas: '0'}, {status: '409', replicas: '1'}]
    run:
    - api fail deployments --times 2 --status ${status}
    - object patch gi/${team}/${app} spec.replicas=${replicas}
    - {check: retried, settled: 'instances["${team}/${app}"].applied.replicas == ${replicas}'}
  - *keeps

  - code restart
  - check: writes-only-differences
    hint: your-fields
    settled: >-
      !events.exists(restart, restart.summary == "code restart" &&
        events.exists(e, e.lastSeq > restart.seq && e.actor == "controller" && e.kind in ["create", "update", "patch", "delete"]))

  # A second instance, of the same name, is seen at its first generation.
  - object create gi/${app} spec.replicas=0
  - {check: created, settled: 'instances["${app}"].applied.generation == 1', hint: ask-the-server}

  # Someone else takes the name between the read and the create.
  - api hold deployments --verb create
  - object apply demo.yaml
  - try: object create theirs.yaml
  - api release
  - check: leaves-theirs
    settled: >-
      !("app" in objects["deployment/demo"].body.spec.selector.matchLabels && objects["deployment/demo"].body.spec.selector.matchLabels.app == "theirs") ||
      objects["deployment/demo"].generation == 1 && objects["deployment/demo"].owners == [] && queue.retries.exists(r, r.key == "default/demo")
  - object delete gi/demo
  - try: object delete deploy/demo

  # A Deployment that has an instance's name, and is someone else's.
  - object apply theirs.yaml
  - object apply demo.yaml
  - check: leaves-theirs
    settled: >-
      objects["deployment/demo"].generation == 1 && objects["deployment/demo"].owners == [] &&
      queue.retries.exists(r, r.key == "default/demo")
  - object delete deploy/demo
  - {check: created, settled: 'instances["demo"].applied.generation == 1', hint: ask-the-server}

questions:
- id: downtime
  choices: [replay, list, next]
- id: error
  choices: [backoff, dropped, crash]
