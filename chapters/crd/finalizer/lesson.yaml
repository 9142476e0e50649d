id: crd/finalizer
number: 9
minutes: 30
core: true
parts: [controller]
files: [reconcile.go]
offLimits: [controller.Controller.AddFinalizer, controller.Controller.RemoveFinalizer, controller.Controller.Reconcile]
steps:
- id: down
  view: owners registry
  setup:
  - crd install
  - controller start
  - object create gi/bare spec.replicas=0
  - object create gi/demo spec.replicas=0
  run:
  - controller pause
  - object patch gi/bare metadata.finalizers=null
  - object delete gi/bare gi/demo
  - settled: 'instances.size() == 1 && objects["gatewayinstance/demo"].deleting && registry.entries.size() == 2'

- id: back
  predict:
    choices: [both, only-demo, neither]
    observed: '["both", "only-demo", "neither"][registry.entries.size()]'
  run:
  - code restart
  - controller resume
  - settled: 'instances.size() == 0 && registry.entries.size() == 1 && registry.entries.all(n, registry.entries[n].instance == "default/bare")'

- id: late
  fresh: starter
  setup: [crd install, controller start]
  goal:
    reached: 'registry.pending == [] && registry.entries.exists(n, !instances.exists(i, instances[i].uid == registry.entries[n].uid))'
    other:
    - api fail gatewayinstances --times 0
    - object create gi/web spec.replicas=0
    - object delete gi/web
  run:
  - api hold gatewayinstances
  - object apply demo.yaml
  - settled: 'registry.entries.size() == 1 && objects["gatewayinstance/demo"].finalizers == []'
  - object delete gi/demo
  - api release
  - settled: 'instances.size() == 0 && registry.entries.size() == 1 && queue.retries == []'

- id: early
  fresh: starter
  setup: [crd install, controller start, object apply demo.yaml]
  predict: {choices: [removed, stays], observed: 'registry.entries.size() == 0 ? "removed" : "stays"'}
  run:
  - registry fail
  - object delete gi/demo
  - registry release
  - settled: 'instances.size() == 0 && registry.entries.size() == 1 && queue.retries == []'
  - settled: 'events.exists(e, e.kind == "retry" && e.summary.contains("503"))'

- id: stuck
  fresh: starter
  setup: [crd install, controller start, object apply demo.yaml]
  predict:
    choices: [waits, recreated, goes]
    observed: '!("demo" in instances) ? "goes" : "deployment/demo" in objects ? "recreated" : "waits"'
  run:
  - controller pause
  - object delete deploy/demo gi/demo
  - controller resume
  - settled: 'objects["gatewayinstance/demo"].deleting && queue.retries.size() == 1 && registry.entries.size() == 1'

- id: fix
  exercise: true
  vary: {team: name, app: name, word: name}
  run:
  - crd install
  - controller start
  - object create namespace/${team}
  # Any state could be the one that a crash leaves.
  - check: added-first
    hint: any-moment
    never: >-
      registry.entries.exists(n, objects.exists(k, objects[k].uid == registry.entries[n].uid &&
      !objects[k].deleting && !("lab.cplab.dev/cleanup" in objects[k].finalizers)))
  - check: removed-last
    hint: any-moment
    never: >-
      registry.entries.exists(n, !registry.pending.exists(p, p.name == n) && !objects.exists(k, objects[k].uid == registry.entries[n].uid &&
      (!objects[k].deleting || "lab.cplab.dev/cleanup" in objects[k].finalizers)))
  - {check: comes-to-rest, never: 'api.writes[?"controller"].orValue(0) > 200'}

  - each: [{key: demo}, {key: '${team}/${app}'}, {key: '${app}'}]
    run:
    - &create object create gi/${key} spec.replicas=0
    - &running
      check: registered
      settled: >-
        registry.entries.filter(n, registry.entries[n].uid == instances["${key}"].uid).size() == 1 &&
        instances["${key}"].applied.generation == instances["${key}"].generation &&
        instances["${key}"].observedGeneration == instances["${key}"].generation

  - each: [{key: '${team}/${app}'}]
    run:
    - object patch gi/${key} spec.message=${word}
    - *running
    - object patch gi/${key} metadata.labels.round=idle
    - &idle {check: comes-to-rest, settled: 'api.recent[api.recent.size() - 1].actor != "controller" && queue.retries == []'}
    - &delete object delete gi/${key}
    - &gone {check: deletion-ends, settled: '!("${key}" in instances)', hint: only-the-instance}

    # A crash just after the finalizer is added, and one just before it is taken off.
    - api hold gatewayinstances --reply
    - *create
    - controller pause
    - code restart
    - api release
    - *delete
    - controller resume
    - *gone
    - *create
    - api hold gatewayinstances
    - *delete
    - code restart
    - api release
    - *gone

    # The instance goes while its finalizer is on the way.
    - api hold gatewayinstances
    - *create
    - *delete
    - api release
    - *gone

    # The finalizer cannot be added at first.
    - api fail gatewayinstances --times 0
    - *create
    - api release
    - *running
    - *delete
    - *gone

    # The registry is down, for as long as a new instance's own writes bring more rounds, and then for a deleted one.
    - registry fail
    - *create
    - registry release
    - *running
    - registry fail
    - *delete
    - registry release
    - *gone

    # The Deployment is replaced, and then goes first.
    - *create
    - object delete deploy/${key}
    - *running
    - controller pause
    - object delete deploy/${key} gi/${key}
    - code restart
    - controller resume
    - *gone

    # A removal arrives after the name has been used again.
    - *create
    - registry hold
    - *delete
    - *gone
    - *create
    - controller pause
    - registry release
    - {check: successor-registered, settled: 'registry.entries.exists(n, registry.entries[n].uid == instances["${key}"].uid)'}
    - controller resume
    - *delete
    - *gone

    # Others have finalizers too, on either side of this one, and change them at any time.
    - api hold gatewayinstances
    - object create gi/${key} spec.replicas=0 metadata.finalizers=[example.com/cleanup]
    - object patch gi/${key} 'metadata.finalizers=[example.com/cleanup, example.com/${word}]'
    - api release
    - check: keeps-theirs
      hint: a-shared-list
      settled: '["example.com/cleanup", "example.com/${word}"].all(f, f in objects["gatewayinstance/${key}"].finalizers)'
    - *running
    - object patch gi/${key} 'metadata.finalizers=[example.com/${word}, example.com/cleanup, lab.cplab.dev/cleanup, lab.cplab.dev/cleanup-${word}]'
    - api hold gatewayinstances
    - *delete
    - {check: deletion-ends, settled: 'api.held != []'}
    - object patch gi/${key} 'metadata.finalizers=[example.com/cleanup, lab.cplab.dev/cleanup, lab.cplab.dev/cleanup-${word}]'
    - api release
    - check: keeps-theirs
      hint: a-shared-list
      settled: '["example.com/cleanup", "lab.cplab.dev/cleanup-${word}"].all(f, f in objects["gatewayinstance/${key}"].finalizers)'
    - {check: deletion-ends, settled: '!("lab.cplab.dev/cleanup" in objects["gatewayinstance/${key}"].finalizers)'}
    - object patch gi/${key} metadata.labels.round=idle
    - *idle
    - object patch gi/${key} metadata.finalizers=null

  # The others have been there all along.
  - each: [{key: demo}, {key: '${app}'}]
    run: [*running, *delete, *gone]

questions:
- {id: twice, choices: [repeats, skips, leaks]}
- {id: uninstall, choices: [times-out, collected, hangs]}
- {id: owner, choices: [order, outside, faster]}
