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
  goal:
    reached: 'instances["demo"].observedGeneration == 0 && api.last.fields["status.observedGeneration"].before != ""'
    other: [object patch gi/demo status.observedGeneration=null]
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

- id: conditions
  view: writes 1 conditions
  run:
  - object replace reported.yaml --status
  - settled: 'instances["demo"].conditions["Applied"].status == "True"'

- id: fix
  view: writes 1
  exercise: true
  vary: {word: name, generation: 3000000000..9000000000}
  run:
  - {check: installs, do: object apply crd.yaml}
  - try: object create gi/demo spec.replicas=1 spec.message=hello
  - {check: spec-stored, settled: 'instances["demo"].replicas == 1 && instances["demo"].message == "hello"'}
  - try: object patch gi/demo status.observedGeneration=1 --status
  - {check: own-path, settled: 'api.last.status != 404', hint: where}
  - &stored {check: status-stored, settled: 'api.last.status == 200 && api.last.warnings == []', hint: pruned}
  - each: ['patch gi/demo status.observedGeneration=${generation}', replace failed.yaml, replace many.yaml]
    run:
    - try: object ${it} --status
    - *stored
  - each: [{part: LongLongLongLongLongLongLongLongLongLongLongLongLongLongLongLong}]
    run:
    - try: object replace longest.yaml --status
    - *stored
  - try: object replace reported.yaml --status
  - *stored
  - try: object replace gi/demo spec.replicas=2 status.observedGeneration=99
  - {check: spec-stored, settled: 'instances["demo"].replicas == 2 && instances["demo"].observedGeneration == 1'}
  - controller start
  - {check: status-stored, settled: 'instances["demo"].generation == 2 && instances["demo"].observedGeneration == 2'}
  - controller pause

  - each: ['0', '1', '2', '3']
    run:
    - try: object create gi/good-${it} spec.replicas=${it}
    - check: other-rules-kept
      settled: 'api.last.status == 201 && objects["gatewayinstance/good-${it}"].body.spec == {"replicas": dyn(${it}), "message": dyn("gateway ready")}'
  - try: object create chinese-256.yaml
  - {check: other-rules-kept, settled: 'api.last.status == 201 && api.last.fields["spec.message"].fate == "stored"'}
  - each: [gi/bad spec.replicas=-1, gi/bad spec.replicas=4, gi/bad spec.replicas=1.5, gi/bad spec.message=hi, gi/bad, chinese-257.yaml]
    run:
    - try: object create ${it}
    - {check: other-rules-kept, settled: 'api.last.status == 422'}
  - try: object create gi/bad spec.replicas=1 spec.message=7
  - {check: other-rules-kept, settled: 'api.last.status == 422'}
  - try: object create gi/typo spec.replicas=1 spec.mesage=hi
  - {check: other-rules-kept, settled: 'api.last.fields["spec.mesage"].fate == "pruned"'}
  - each: ['', ' ', "\e[1m<$5>\n"]
    run:
    - try: object patch gi/good-1 'spec.message=${it:json}'
    - {check: other-rules-kept, settled: 'instances["good-1"].message == ${it:json}'}
  - controller resume
  - try: object patch gi/demo spec.replicas=1
  - {check: status-stored, settled: 'instances["demo"].observedGeneration == 3'}

questions:
- {id: create, choices: [kept, refused, dropped]}
- {id: permission, choices: [rbac, identity, owner]}
