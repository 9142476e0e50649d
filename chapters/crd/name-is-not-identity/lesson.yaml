id: crd/name-is-not-identity
number: 8
minutes: 25
core: true
parts: [controller]
files: [cleanup.go]
steps:
- id: register
  view: owners
  setup: [crd install, controller start]
  run:
  - object apply demo.yaml
  - settled: 'registry.entries["default/demo"].uid == instances["demo"].uid && instances["demo"].applied.owned'
  - settled: 'objects["gatewayinstance/demo"].finalizers == ["lab.cplab.dev/cleanup"]'

- id: finalizer
  run:
  - controller pause
  - object delete gi/demo
  - settled: 'objects["gatewayinstance/demo"].deleting && registry.entries.size() == 1'

- id: recreate
  run:
  - registry hold
  - controller resume
  - settled: 'instances.size() == 0 && registry.pending.size() == 1'
  - object apply demo.yaml
  - settled: 'instances["demo"].generation == 1 && registry.pending[0].uid != instances["demo"].uid'
  - settled: 'registry.entries["default/demo"].uid == instances["demo"].uid'

- id: break
  setup: [controller pause]
  predict: {choices: [registered, lost], observed: 'registry.entries.size() == 0 ? "lost" : "registered"'}
  run:
  - registry release
  - settled: 'registry.entries.size() == 0 && instances["demo"].observedGeneration == 1'

- id: precondition
  view: rounds demo requests
  setup: [controller resume]
  predict: {choices: [refused, deleted], observed: '"deployment/demo" in objects ? "refused" : "deleted"'}
  run:
  - api hold deployments --verb delete
  - object delete gi/demo
  - object delete deploy/demo
  - object apply theirs.yaml
  - settled: 'api.held.size() == 1 && objects["deployment/demo"].owners.size() == 0'
  - api release
  - settled: '!("deployment/demo" in objects)'

- id: fix
  exercise: true
  view: owners
  run:
  - crd install
  - controller start
  - object apply demo.yaml twin.yaml
  - object patch gi/demo spec.replicas=0
  - code restart
  - check: one-registration-each
    settled: 'registry.entries.size() == 2 && instances.all(i, registry.entries.exists(name, registry.entries[name].uid == instances[i].uid))'
    hint: never-reused

  # The old instance's removal arrives after the new one has registered.
  - registry hold
  - object delete gi/demo
  - check: cleaned-up
    settled: '!("demo" in instances) && events.exists(e, e.actor == "controller" && e.kind == "delete" && e.subject == "demo" && !e.failed)'
  - object apply demo.yaml
  - controller pause
  - registry release
  - {check: successor-registered, settled: 'registry.entries.exists(name, registry.entries[name].uid == instances["demo"].uid)', hint: never-reused}
  - {check: one-registration-each, settled: 'registry.entries.size() == 2', hint: never-reused}

  # The Deployment's owner has the instance's name, and another UID.
  - object delete gi/twin deploy/twin
  - object apply other-twin.yaml
  - controller resume
  - {check: owner-by-uid, settled: '!events.exists(e, e.actor == "controller" && e.kind == "delete" && e.subject == "twin" && !e.failed)', hint: whose-is-it}
  - {check: cleaned-up, settled: '!("twin" in instances)'}

  # The Deployment is replaced between the read and the delete.
  - api hold deployments --verb delete
  - object delete gi/demo
  - object delete deploy/demo
  - object apply theirs.yaml
  - api release
  - {check: deletes-what-it-read, settled: '"deployment/demo" in objects', hint: let-the-server-check}
  - {check: cleaned-up, settled: 'instances.size() == 0 && registry.entries.size() == 0'}

questions:
- id: restore
  choices: [kept, collected, adopted]
- id: force
  choices: [leak, later, refused]
