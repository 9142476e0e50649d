id: project/controller
number: 3
minutes: 180
core: true
project: true
parts: [cluster]
files: [main.go]
steps:
- id: tour
  view: program
  fresh: reference
  setup: [crd install]
  run:
  - code start
  - object create gi/demo spec.replicas=1
  - eventually: 'instances["demo"].claimed == 1 && size(registry.entries) == 1'

- id: kill
  view: owners
  goal:
    reached: '!code.running && instances.exists(i, instances[i].applied.generation > instances[i].observedGeneration)'
    other: [api fail gatewayinstances/status --times 0, object create gi/second spec.replicas=0, code stop]
  run:
  - api hold gatewayinstances/status
  - object patch gi/demo spec.replicas=2
  - eventually: 'api.held != []'
  - code stop
  - settled: 'instances["demo"].applied.generation == 2 && instances["demo"].observedGeneration == 1'

- id: again
  view: program
  setup: [{eventually: 'api.held == []'}, api release]
  predict:
    choices: [both, status, nothing]
    observed: >-
      cel.bind(written, events.filter(e, e.lastSeq > stepAfter && e.actor == "controller" && e.kind in ["create", "update"]),
      written == [] ? "nothing" : written.exists(e, e.type == "deployments") ? "both" : "status")
  run:
  - code start
  - eventually: 'instances["demo"].observedGeneration == 2'

- id: loop
  exercise: true
  view: log
  points: 2
  hints: [three-parts, loop-code]
  reference: [main.go, loop.go, reconcile.go]
  vary: {team: name, app: name, other: name, early: name, late: name, word: name}
  run:
  - crd install
  - object create namespace/${team}
  - object create gi/${team}/${app} spec.replicas=1 spec.message=${early}
  - code start
  - {check: watches-instances, eventually: 'program.watches.exists(w, w.resource == "gatewayinstances" && w.open)'}
  - each:
    - {change: 'get gi/${team}/${app}', name: '${app}', message: '${early}'}
    - {change: 'patch gi/${team}/${app} spec.message=${late}', name: '${app}', message: '${late}'}
    - {change: 'create gi/${other} spec.replicas=0 spec.message=${word}', name: '${other}', message: '${word}'}
    run:
    - object ${change}
    - {check: logs-each-round, eventually: 'program.log.exists(line, line.contains("${name}") && line.contains("${message}"))'}

  # A key may be in the queue when its object has gone.
  - object patch gi/${other} spec.replicas=1
  - object delete gi/${other} gi/${team}/${app}
  - code rest
  - {check: stops-cleanly, do: code terminate}
  - {check: stops-cleanly, settled: 'program.exitCode == 0'}
  - {check: cannot-start, do: code run -- --kubeconfig missing.yaml}
  - {check: cannot-start, settled: 'program.exitCode == 1'}

- id: deployment
  exercise: true
  view: program
  points: 2
  hints: [three-cases, deployment-code]
  reference: [main.go, loop.go, reconcile.go, deployment.go]
  vary: {team: name, app: name, word: name, taken: name}
  run:
  - crd install
  - object create namespace/${team}
  - object create gi/${team}/${app} spec.replicas=1
  - object patch gi/${team}/${app} spec.message=hello
  - code start
  - {check: created, eventually: 'instances["${team}/${app}"].applied.exists'}
  - {check: owned, settled: 'instances["${team}/${app}"].applied.owned'}
  - check: selects-its-pods
    settled: >-
      cel.bind(spec, objects["deployment/${team}/${app}"].body.spec,
      spec.selector.matchLabels == {"lab.cplab.dev/instance": instances["${team}/${app}"].uid} &&
      spec.template.metadata.labels["lab.cplab.dev/instance"] == instances["${team}/${app}"].uid)
  - &follows
    check: follows-the-spec
    eventually: >-
      cel.bind(instance, instances["${team}/${app}"],
      instance.applied.replicas == instance.replicas && instance.applied.error == "" && instance.applied.message == instance.message &&
      objects["deployment/${team}/${app}"].body.spec.template.spec.containers.filter(c, c.name == "envoy").map(c, c.image) == ["envoyproxy/envoy:v1.35.0"])
  - each: ['spec.message=${word} $(HOME)', spec.replicas=0]
    shuffle: true
    run:
    - object patch gi/${team}/${app} '${it}'
    - *follows

  # Others add their fields, and a container in front.
  - >-
    object patch deploy/${team}/${app} metadata.labels.edited=once spec.minReadySeconds=1 spec.template.metadata.labels.team=kept
    'spec.template.spec.containers=[{name: envoy-logs, image: logs, args: [kept]}, {name: envoy, image: stray, workingDir: /kept}]'
  - object patch gi/${team}/${app} spec.replicas=3
  - *follows
  - check: keeps-other-fields
    settled: >-
      cel.bind(deployment, objects["deployment/${team}/${app}"].body, cel.bind(pod, deployment.spec.template,
      deployment.metadata.labels.edited == "once" && deployment.spec.minReadySeconds == 1 && pod.metadata.labels.team == "kept" &&
      pod.spec.containers.exists(c, c.name == "envoy-logs" && c.image == "logs" && c.args == ["kept"]) &&
      pod.spec.containers.exists(c, c.name == "envoy" && c.workingDir == "/kept")))

  # Unless each success is followed by Forget, the delay has grown past the lab's patience by the last turn.
  - each: ['1', '2', '3', '4']
    run:
    - code rest # so that a round succeeds as a whole between two turns
    - api fail deployments --times 3
    - object patch gi/${team}/${app} spec.message=turn-${it}
    - {check: retried, eventually: 'instances["${team}/${app}"].applied.message == "turn-${it}"'}

  # After a restart nothing differs, though a store of Deployments would at first be empty.
  - {check: writes-only-differences, do: code rest}
  - code stop
  - watch hold deployments
  - code restart
  - code rest
  - watch release deployments
  - api fail deployments --verb create --times 2
  - object create gi/${app} spec.replicas=2
  - {check: created, eventually: 'instances["${app}"].applied.generation == 1 && instances["${app}"].applied.owned'}
  - check: writes-only-differences
    settled: >-
      !events.exists(restart, restart.summary == "code restart" && events.exists(e, e.lastSeq > restart.seq &&
        e.actor == "controller" && e.kind in ["create", "update", "patch", "delete"] && e.type == "deployments" && e.subject == "${team}/${app}"))

  - object create theirs.yaml
  - object create gi/${taken} spec.replicas=1
  - object create gi/${taken}-again spec.replicas=1
  - {check: leaves-theirs, do: code rest}
  - each: ['${taken}', '${taken}-again']
    run:
    - check: leaves-theirs
      settled: 'objects["deployment/${it}"].writers.all(w, w.manager == "user") && !instances["${it}"].applied.owned'

- id: owned
  exercise: true
  hints: [whose-key, owned-code]
  reference: [main.go, loop.go, reconcile.go, deployment.go, owned.go]
  vary: {team: name, app: name, taken: name}
  run:
  - crd install
  - object create namespace/${team}
  - object create gi/${team}/${app} spec.replicas=1
  - code start
  - {check: watches-deployments, eventually: 'program.watches.exists(w, w.resource == "deployments" && w.open)'}
  - &repaired
    check: repaired
    eventually: 'instances["${team}/${app}"].applied.generation == 1 && instances["${team}/${app}"].applied.owned'
  - object create theirs.yaml
  - object delete deploy/${taken} deploy/${taken}-again
  - each:
    - delete deploy/${team}/${app}
    - patch deploy/${team}/${app} spec.replicas=3
    - 'patch deploy/${team}/${app} ''spec.template.spec.containers=[{name: logs, image: logs}]'''
    shuffle: true
    run:
    - code rest
    - object ${it}
    - *repaired

- id: status
  exercise: true
  points: 2
  hints: [one-copy, status-code]
  reference: [main.go, loop.go, reconcile.go, deployment.go, owned.go, status.go]
  patience: 10s # the back-off grows while the lab keeps a fault up
  vary: {team: name, app: name, word: name, taken: name}
  run:
  - crd install
  - object create namespace/${team}
  - object create gi/${team}/${app} spec.replicas=1
  - object patch gi/${team}/${app} spec.replicas=2
  - >-
    object patch gi/${team}/${app} --status
    'status.conditions=[{type: Audited, status: Unknown, reason: Pending, message: kept, lastTransitionTime: "2026-01-01T00:00:00Z"}]'
  - {check: claims-only-applied, never: 'instances["${team}/${app}"].claimed > instances["${team}/${app}"].applied.generation'}
  - code start
  - &reported
    check: reports-applied
    eventually: >-
      cel.bind(instance, instances["${team}/${app}"], instance.observedGeneration == instance.generation &&
      instance.conditions["Applied"].status == "True" && instance.conditions["Applied"].observedGeneration == instance.generation)

  # The spec changes again while a round is writing the Deployment.
  - api hold deployments
  - object patch gi/${team}/${app} spec.replicas=3
  - {check: reports-applied, eventually: 'api.held != []'}
  - object patch gi/${team}/${app} spec.message=${word}
  - api release
  - *reported

  - api fail deployments --times 0
  - object patch gi/${team}/${app} spec.replicas=0
  - check: reports-failure
    eventually: >-
      cel.bind(instance, instances["${team}/${app}"], instance.observedGeneration == instance.generation - 1 &&
      instance.conditions["Applied"].status == "False" && instance.conditions["Applied"].observedGeneration == instance.generation)
  - api release
  - *reported

  - api fail gatewayinstances/status --times 3
  - object patch gi/${team}/${app} spec.message=again
  - *reported
  - {check: keeps-other-conditions, settled: 'instances["${team}/${app}"].conditions["Audited"].message == "kept"'}

  - {check: status-comes-to-rest, do: code rest}
  - code restart
  - {check: status-comes-to-rest, do: code rest}
  - check: status-comes-to-rest
    settled: >-
      !events.exists(restart, restart.summary == "code restart" && events.exists(e, e.lastSeq > restart.seq &&
        e.actor == "controller" && e.kind in ["create", "update", "patch", "delete"] && e.type.startsWith("gatewayinstances")))

  # A store of Deployments does not have theirs yet, so only the 409 of a create tells of it.
  - watch hold deployments
  - object create theirs.yaml
  - object create gi/${taken} spec.replicas=1
  - {check: status-comes-to-rest, do: code rest}
  - {check: claims-only-applied, settled: 'instances["${taken}"].claimed == 0'}
  - watch release deployments
  - {check: reports-failure, eventually: 'instances["${taken}"].conditions["Applied"].status == "False" && instances["${taken}"].claimed == 0'}

- id: finalizer
  exercise: true
  view: owners
  points: 2
  hints: [order, finalizer-code]
  patience: 10s # the back-off grows while the lab keeps a fault up
  vary: {team: name, app: name, other: name, late: name}
  run:
  - crd install
  - object create namespace/${team}
  - code start
  - api hold gatewayinstances
  - object create gi/${team}/${app} spec.replicas=1
  - {check: finalizer-first, eventually: 'api.held != []'}
  - code rest
  - {check: finalizer-first, settled: 'size(registry.entries) == 0'}
  - api release
  - {check: has-finalizer, eventually: 'objects["gatewayinstance/${team}/${app}"].finalizers == ["lab.cplab.dev/cleanup"]'}
  - check: registered
    eventually: >-
      cel.bind(uid, instances["${team}/${app}"].uid, size(registry.entries) == 1 &&
      registry.entries["gateway-" + uid].instance == "${team}/${app}" && registry.entries["gateway-" + uid].uid == uid)

  # A second instance has someone else's finalizer, and meets failures.
  - api fail gatewayinstances --times 2 --name ${other}
  - registry fail
  - object create gi/${other} spec.replicas=1 metadata.finalizers=[example.test/audit]
  - {check: has-finalizer, eventually: '"lab.cplab.dev/cleanup" in objects["gatewayinstance/${other}"].finalizers'}
  - check: applied-means-registered
    eventually: 'instances["${other}"].conditions["Applied"].status == "False" && instances["${other}"].claimed == 0'
  - code rest
  - registry release
  - check: registered
    eventually: 'registry.entries["gateway-" + instances["${other}"].uid].instance == "default/${other}" && instances["${other}"].claimed == 1'

  - check: cleanup-first
    never: >-
      registry.entries.exists(name, registry.entries[name].instance == "${team}/${app}") &&
      !("gatewayinstance/${team}/${app}" in objects && "lab.cplab.dev/cleanup" in objects["gatewayinstance/${team}/${app}"].finalizers)
  - registry fail
  - object delete gi/${team}/${app}
  - code rest
  - registry release
  - {check: lets-go, eventually: '!("${team}/${app}" in instances)'}

  # At first the registry cannot be reached. Once the entry is removed, the finalizer's removal
  # fails, so the next round finds no entry.
  - code stop
  - object delete gi/${other}
  - api fail gatewayinstances --times 2
  - registry cut
  - code start
  - code rest
  - {check: cleanup-first, settled: '"lab.cplab.dev/cleanup" in objects["gatewayinstance/${other}"].finalizers'}
  - registry release
  - check: lets-go
    eventually: >-
      size(registry.entries) == 0 &&
      !("${other}" in instances && "lab.cplab.dev/cleanup" in objects["gatewayinstance/${other}"].finalizers)
  - {check: leaves-other-finalizers, settled: 'objects["gatewayinstance/${other}"].finalizers == ["example.test/audit"]'}
  - {check: done-is-done, do: code rest}
  - code restart
  - {check: done-is-done, do: code rest}
  - {check: done-is-done, settled: 'size(registry.entries) == 0'}
  - check: done-is-done
    settled: >-
      !events.exists(restart, restart.summary == "code restart" && events.exists(e, e.lastSeq > restart.seq &&
        e.actor == "controller" && e.kind in ["create", "update", "patch", "delete"] && e.type.startsWith("gatewayinstances")))

  # Someone else's finalizer arrives between the program's read and its write.
  - api hold gatewayinstances --name ${late}
  - object create gi/${late} spec.replicas=0
  - {check: finalizer-first, eventually: 'api.held != []'}
  - object patch gi/${late} metadata.finalizers=[example.test/audit]
  - api release
  - {check: has-finalizer, eventually: '"lab.cplab.dev/cleanup" in objects["gatewayinstance/${late}"].finalizers'}
  - {check: leaves-other-finalizers, settled: '"example.test/audit" in objects["gatewayinstance/${late}"].finalizers'}

- id: survive
  exercise: true
  view: program
  points: 3
  hints: [read-the-id, usual-causes]
  explore: survives
  setup: [crd install]
  run:
  - object create gi/demo spec.replicas=1
  - object delete deploy/demo
  - object delete gi/demo

questions:
- {id: workers, choices: [both, after, dropped]}
- {id: lost, choices: [twice, stuck, found]}
- {id: store, choices: [duplicate, deleted, panic]}
