id: crd/status-subresource
number: 5
minutes: 15
core: true
parts: [controller]
files: [crd.yaml]
steps:
- id: missing
  view: writes 2 replicas
  predict:
    choices: [stored, ignored, not-found]
    observed: 'api.last.status == 404 ? "not-found" : api.last.noOp ? "ignored" : "stored"'
  setup: [object apply crd.yaml]
  run:
  - object create gi/demo spec.replicas=1
  - try: object patch gi/demo status.observedGeneration=1 --status
  - settled: 'api.last.status == 404 && "demo" in instances'

- id: chase
  view: writes 2
  run:
  - object patch gi/demo status.observedGeneration=1
  - object patch gi/demo status.observedGeneration=2
  - settled: 'instances["demo"].generation == 3 && instances["demo"].observedGeneration == 2'

- id: erase
  view: writes 1
  run:
  - object replace gi/demo spec.replicas=2
  - settled: 'api.last.fields["status.observedGeneration"].fate == "erased"'

- id: split
  view: writes 2 replicas observedGeneration
  predict:
    choices: [refused, own-half, both-halves]
    observed: 'api.last.status >= 400 ? "refused" : instances["demo"].replicas == 0 ? "both-halves" : "own-half"'
  run:
  - crd install
  - try: object replace gi/demo spec.replicas=3 status.observedGeneration=99
  - settled: 'api.last.fields["status.observedGeneration"].fate == "ignored" && api.last.generation == 5'
  - try: object replace gi/demo spec.replicas=0 status.observedGeneration=5 --status
  - settled: 'api.last.fields["spec.replicas"].fate == "ignored" && api.last.generation == 5 && instances["demo"].observedGeneration == 5'

- id: fix
  view: writes 1
  exercise: true
  run:
  - {check: installs, do: object apply crd.yaml}
  - try: object create gi/demo spec.replicas=1 spec.message=hello
  - {check: spec-stored, settled: 'instances["demo"].replicas == 1 && instances["demo"].message == "hello"'}
  - try: object patch gi/demo status.observedGeneration=1 --status
  - {check: own-path, settled: 'api.last.status == 200', hint: where}
  - try: object replace reported.yaml --status
  - check: status-stored
    hint: pruned
    settled: 'api.last.status == 200 && api.last.warnings == [] && instances["demo"].observedGeneration == 1'
  - try: object replace gi/demo spec.replicas=2 status.observedGeneration=99
  - {check: spec-stored, settled: 'instances["demo"].replicas == 2 && instances["demo"].observedGeneration == 1'}
  - controller start
  - {check: status-stored, settled: 'instances["demo"].generation == 2 && instances["demo"].observedGeneration == 2'}

questions:
- {id: create, choices: [kept, refused, dropped]}
- {id: permission, choices: [rbac, identity, owner]}
