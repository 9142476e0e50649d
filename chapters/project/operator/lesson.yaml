id: project/operator
number: 4
minutes: 150
project: true
parts: [cluster]
files: [main.go, rbac.yaml, suite_test.go]
steps:
- id: standby
  view: owners
  fresh: reference
  setup: [crd install, object create other-leader.yaml, why lease/gateway-operator] # the lab follows Leases once it is asked about one
  predict: {choices: [works, exits, waits], observed: 'instances["demo"].applied.exists ? "works" : code.running ? "waits" : "exits"'}
  run:
  - object create gi/demo spec.replicas=1
  - code start
  - settled: 'code.running && program.watches == [] && !instances["demo"].applied.exists'

- id: lead
  goal:
    reached: '!("lease/gateway-operator" in objects) || objects["lease/gateway-operator"].body.spec[?"holderIdentity"].orValue("") != "another-copy"'
    other: [object patch lease/gateway-operator spec.holderIdentity=null]
  run:
  - object delete lease/gateway-operator
  - code restart
  - eventually: 'instances["demo"].claimed == 1 && size(registry.entries) == 1'

- id: parts
  view: program

- id: manager
  exercise: true
  view: log
  hints: [manager-order, manager-code]
  reference: [main.go, reconcile.go]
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
  - program put broken-kubeconfig.yaml
  - {check: cannot-start, do: code run -- --kubeconfig broken-kubeconfig.yaml}
  - {check: cannot-start, settled: 'program.exitCode == 1'}

- id: deployment
  exercise: true
  view: program
  points: 2
  hints: [mutate, deployment-code]
  reference: [main.go, reconcile.go, deployment.go]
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

  - code rest
  - api fail deployments --times 3
  - object patch gi/${team}/${app} spec.message=again
  - {check: retried, eventually: 'instances["${team}/${app}"].applied.message == "again"'}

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
  hints: [which-watch, owned-code]
  reference: [main.go, reconcile.go, deployment.go]
  vary: {team: name, app: name, taken: name, word: name}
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

  # A few rounds log the new message. Twenty more would follow from the Deployment's status.
  - object patch gi/${team}/${app} spec.message=${word}
  - {check: repaired, eventually: 'instances["${team}/${app}"].applied.message == "${word}"'}
  - each: ['1', '2', '3', '4', '5', '6', '7', '8', '9', '10', '11', '12', '13', '14', '15', '16', '17', '18', '19', '20']
    run:
    - object patch deploy/${team}/${app} --status status.observedGeneration=${it}
  - code rest
  - {check: ignores-status, settled: 'program.log.filter(line, line.contains("${word}")).size() < 12'}

- id: status
  exercise: true
  points: 2
  hints: [port-status, status-code]
  reference: [main.go, reconcile.go, deployment.go, status.go]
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

  # No event follows this conflict, as none does that the predicate drops.
  - code rest
  - api fail deployments --status 409
  - object patch gi/${team}/${app} spec.message=conflict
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

  # The cache hears of no Deployment, so a later round creates it again, and then updates an old copy.
  - {check: lag-is-no-failure, never: 'instances["${app}"].conditions["Applied"].status == "False"'}
  - watch hold deployments
  - object create gi/${app} spec.replicas=1
  - {check: reports-applied, eventually: 'instances["${app}"].claimed == 1'}
  - code rest
  - watch release deployments
  - code rest
  - watch hold deployments
  - object patch gi/${app} spec.replicas=2
  - {check: reports-applied, eventually: 'instances["${app}"].claimed == 2'}
  - code rest
  - watch release deployments

  - object create theirs.yaml
  - object create gi/${taken} spec.replicas=1
  - {check: reports-failure, eventually: 'instances["${taken}"].conditions["Applied"].status == "False" && instances["${taken}"].claimed == 0'}

- id: finalizer
  exercise: true
  view: owners
  hints: [port-finalizer, finalizer-code]
  reference: [main.go, reconcile.go, deployment.go, status.go, finalizer.go]
  patience: 10s # the back-off grows while the lab keeps a fault up
  vary: {team: name, app: name, other: name}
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

  # Once the entry is removed, the finalizer's removal fails, so the next round finds no entry.
  - code stop
  - object delete gi/${other}
  - api fail gatewayinstances --times 2
  - code start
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

- id: leader
  exercise: true
  view: program
  hints: [options, leader-code]
  reference: [main.go, reconcile.go, deployment.go, status.go, finalizer.go]
  vary: {app: name}
  run:
  - crd install
  - object create other-leader.yaml
  - why lease/gateway-operator
  - object create gi/${app} spec.replicas=1
  - code start
  - code rest
  - check: stands-by
    settled: >-
      !instances["${app}"].applied.exists && objects["gatewayinstance/${app}"].finalizers == [] &&
      objects["lease/gateway-operator"].body.spec.holderIdentity == "another-copy"

  # A restart spares the wait for its next look at the Lease.
  - object delete lease/gateway-operator
  - code restart
  - {check: leads, eventually: 'objects["lease/gateway-operator"].body.spec.holderIdentity != "" && instances["${app}"].claimed == 1'}
  - {check: steps-down, do: code terminate}
  - {check: steps-down, settled: 'program.exitCode == 0 && objects["lease/gateway-operator"].body.spec[?"holderIdentity"].orValue("") == ""'}

- id: rbac
  exercise: true
  hints: [start-empty, rbac-rules]
  reference: [main.go, reconcile.go, deployment.go, status.go, finalizer.go, rbac.yaml]
  vary: {team: name, app: name}
  run:
  - crd install
  - object create namespace/${team}
  - code start
  - object create gi/${team}/${app} spec.replicas=1
  - eventually: 'instances["${team}/${app}"].claimed == 1'
  - object patch gi/${team}/${app} spec.replicas=2
  - eventually: 'instances["${team}/${app}"].claimed == 2'
  - object delete gi/${team}/${app}
  - eventually: '!("${team}/${app}" in instances)'
  - code rest
  - code terminate
  - {check: allows-enough, do: rbac check rbac.yaml}
  - {check: allows-no-more, settled: 'rbac.wildcards == [] && rbac.unused.all(resource, resource.startsWith("events"))'}

- id: suite
  exercise: true
  view: log
  points: 2
  hints: [call-it, suite-code]
  suite: true
  patience: 90s # a suite may wait out a timeout of its own
  run:
  - crd install
  # The failing run comes first, so that it cannot fail for what another has left.
  # No write fails, so only a look at the Deployment finds the fault. No instance may ask for 7.
  - webhook set deployments spec.replicas=7
  - {check: suite-can-fail, do: code run}
  - {check: suite-can-fail, settled: 'program.exitCode != 0'}
  - webhook clear
  - {check: suite-passes, do: code run}
  - {check: suite-passes, settled: 'program.exitCode == 0'}
  - check: suite-reconciles
    settled: >-
      ["gatewayinstances", "deployments"].all(resource, events.exists(e, e.type == resource && e.status == 201)) &&
      api.recent.exists(w, w.resource == "gatewayinstances/status")

- id: survive
  exercise: true
  view: program
  points: 2
  hints: [read-the-id, usual-causes]
  explore: survives
  setup: [crd install]
  run:
  - object create gi/demo spec.replicas=1
  - object patch gi/demo spec.replicas=2
  - object delete gi/demo

questions:
- {id: predicate, choices: [never, once, loop]}
- {id: verbs, choices: [get, none, watch]}
- {id: fence, choices: [refused, stored, queued]}
