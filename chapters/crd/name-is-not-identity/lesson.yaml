id: crd/name-is-not-identity
number: 8
minutes: 25
core: true
parts: [controller]
files: [cleanup.go]
offLimits: [controller.RegistrationName, controller.Controller.Reconcile]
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
  goal:
    reached: 'registry.pending.exists(p, p.name in registry.entries && registry.entries[p.name].uid != p.uid)'
    other:
    - controller resume
    - object create gi/web spec.replicas=0
    - registry hold
    - object delete gi/web
    - object create gi/web spec.replicas=1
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
  vary: {team: name, app: name}
  run:
  - crd install
  - controller start
  - object create namespace/${team}
  - each: [demo, '${app}', '${team}/${app}']
    run: ['object create gi/${it} spec.replicas=0']
  - object patch gi/demo spec.message=edited spec.replicas=1 metadata.labels.team=${team} metadata.labels.app=${app} metadata.annotations.note=edited
  - code restart
  - &registered
    check: one-registration-each
    settled: 'registry.entries.size() == instances.size() && instances.all(i, registry.entries.exists(name, registry.entries[name].uid == instances[i].uid))'
    hint: never-reused

  # The old instance's removal arrives after the new one has registered.
  - each: [{key: demo}, {key: demo}, {key: '${team}/${app}'}]
    run:
    - registry hold
    - object delete gi/${key}
    - &cleaned {check: cleaned-up, settled: '!("${key}" in instances) && !("deployment/${key}" in objects)'}
    - object create gi/${key} spec.replicas=0
    - controller pause
    - registry release
    - {check: successor-registered, settled: 'registry.entries.exists(name, registry.entries[name].uid == instances["${key}"].uid)', hint: never-reused}
    - *registered
    - controller resume

  # The Deployment's owner has the instance's name, and another UID.
  - controller pause
  - object delete gi/${app} deploy/${app}
  - object apply other-twin.yaml
  - controller resume
  - check: owner-by-uid
    hint: whose-is-it
    settled: '!events.exists(e, e.actor == "controller" && e.kind == "delete" && e.subject == "${app}" && !e.failed && e.seq > events.filter(c, c.summary == "object apply other-twin.yaml")[0].seq)'
  - each: [{key: '${app}'}]
    run:
    - &gone {check: cleaned-up, settled: '!("${key}" in instances)'}

  - each: [{key: '${team}/${app}'}]
    run:
    # A read or a delete fails.
    - each: [get, delete, get --status 403, delete --status 503]
      run:
      - api fail deployments --verb ${it}
      - object delete gi/${key}
      - api release
      - *cleaned
      - object create gi/${key} spec.replicas=0
    # The Deployment is edited between the read and the delete, and is still the same object.
    - api hold deployments --verb delete
    - object delete gi/${key}
    - try: object patch deploy/${key} metadata.labels.edited=once
    # The edit has queued a round. Until the cache has caught up, that could finish what this one leaves undone.
    - controller pause
    - api release
    - controller resume
    - *cleaned
    # The Deployment has a second owner, which is listed first.
    - object create gi/${key} spec.replicas=0
    - >-
      webhook set deployments
      'metadata.ownerReferences.0={apiVersion: example.test/v1, kind: Bundle, name: ${app}, uid: 00000000-0000-4000-8000-000000000001}'
    - object patch deploy/${key} metadata.labels.bundled=once
    - webhook clear
    - object delete gi/${key}
    - *cleaned
    # The Deployment is gone already.
    - object create gi/${key} spec.replicas=0
    - controller pause
    - object delete gi/${key} deploy/${key}
    - controller resume
    - *cleaned

  - each: [{key: demo}]
    run:
    # The Deployment of that name has no owner at all.
    - controller pause
    - object delete gi/demo deploy/demo
    - object apply theirs.yaml
    - controller resume
    - {check: owner-by-uid, settled: '"deployment/demo" in objects', hint: whose-is-it}
    - *gone
    - object delete deploy/demo
    - object apply demo.yaml
    # The instance made this Deployment, but someone has since taken its owner reference away.
    - controller pause
    - object delete gi/demo
    - object patch deploy/demo metadata.ownerReferences=null
    - controller resume
    - {check: owner-by-uid, settled: '"deployment/demo" in objects', hint: whose-is-it}
    - *gone
    - object delete deploy/demo
    - object apply demo.yaml
    # The Deployment is replaced between the read and the delete.
    - api hold deployments --verb delete
    - object delete gi/demo
    - try: object delete deploy/demo
    - object apply theirs.yaml
    - api release
    - {check: deletes-what-it-read, settled: '"deployment/demo" in objects', hint: let-the-server-check}
    - *gone
  - *registered

questions:
- id: restore
  choices: [kept, collected, adopted]
- id: force
  choices: [leak, later, refused]
