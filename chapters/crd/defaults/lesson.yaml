id: crd/defaults
number: 2
minutes: 20
core: true
parts: [controller]
files: [crd.yaml, webhook.yaml]
steps:
- id: stored
  view: writes 3 identity
  setup: [crd install]
  run:
  - object create gi/early spec.replicas=1
  - settled: 'api.last.fields["spec.message"].fate == "defaulted" && api.last.generation == 1'
  - object patch gi/early metadata.labels.team=red
  - settled: 'api.last.generation == 1 && !api.last.noOp'
  - object patch gi/early spec.replicas=2
  - settled: 'api.last.generation == 2 && api.last.uid == api.recent[api.recent.size() - 3].uid'

- id: empty
  view: writes 3 message
  predict:
    choices: [all, not-empty, only-omitted]
    observed: 'instances["empty"].message != "" ? "all" : instances["is-null"].message != "" ? "not-empty" : "only-omitted"'
  run:
  - object create gi/omitted spec.replicas=1
  - object create gi/empty spec.replicas=1 spec.message=""
  - object create gi/is-null spec.replicas=1 spec.message=null
  - settled: 'instances["omitted"].message == "gateway ready" && instances["empty"].message == "" && instances["is-null"].message == "gateway ready"'

- id: remove
  view: reads spec.message
  setup: [object delete gi/omitted gi/is-null]
  run:
  - object apply no-default.yaml
  - object create gi/late spec.replicas=1
  - settled: 'instances["early"].message == "gateway ready" && !has(objects["gatewayinstance/late"].body.spec.message)'

- id: change
  predict:
    choices: [neither, early, late, both]
    observed: >-
      instances["early"].message == "welcome" ? (instances["late"].message == "welcome" ? "both" : "early") :
      instances["late"].message == "welcome" ? "late" : "neither"
  goal:
    reached: 'instances["late"].message != "" && instances["late"].generation == 1'
    other: [crd install]
  run:
  - object apply new-default.yaml
  - settled: 'instances["early"].message == "gateway ready" && instances["late"].message == "welcome" && instances["late"].generation == 1'
  - settled: 'objects["gatewayinstance/late"].resourceVersion == api.stored["gatewayinstance/late"].resourceVersion'

# A kube-apiserver's watch cache may force a relist a few seconds after the CRD changes,
# so nothing here expects the Deployment to stay behind unless there has been none.
- id: unheard
  view: rounds late
  fresh: starter
  setup: [object apply no-default.yaml, controller start]
  predict:
    choices: [modified, nothing]
    observed: >-
      events.exists(e, e.type == "gatewayinstances" && e.kind == "MODIFIED" && e.gist.contains("welcome")) ? "modified" : "nothing"
  run:
  - object create gi/late spec.replicas=0
  - settled: 'events.exists(e, e.type == "gatewayinstances" && e.kind == "MODIFIED")'
  - object apply new-default.yaml
  - settled: 'instances["late"].message == "welcome" && instances["late"].observedGeneration == 1'
  - settled: '!events.exists(e, e.type == "gatewayinstances" && e.kind == "MODIFIED" && e.gist.contains("welcome"))'
  - settled: 'instances["late"].applied.message == "" && instances["late"].applied.generation == 0 || events.exists(e, e.kind == "ADDED" && e.gist.contains("welcome"))'

- id: restart
  run:
  - code restart
  - settled: 'instances["late"].applied.message == "welcome" && instances["late"].generation == 1'

- id: admission
  view: writes 1 message
  fresh: starter
  setup: [crd install]
  run:
  - webhook set gi spec.message=null --when ""
  - object create gi/blank spec.replicas=1 spec.message=""
  - settled: 'api.last.fields["spec.message"].fate == "admission" && instances["blank"].message == "gateway ready"'

- id: fix
  exercise: true
  vary: {word: name}
  run:
  - {check: installs, do: object apply crd.yaml}
  - {check: installs, do: webhook load webhook.yaml}
  - check: declared
    settled: >-
      cel.bind(said, objects["customresourcedefinition/gatewayinstances.lab.cplab.dev"].annotations,
      said["lab.cplab.dev/empty-message"] in ["accepted", "rejected", "default"] && said["lab.cplab.dev/decided-by"] in ["schema", "admission"])
  - try: object create gi/omitted spec.replicas=1
  - {check: absent-defaulted, settled: 'instances["omitted"].message == "gateway ready"'}
  - try: object create gi/is-null spec.replicas=1 spec.message=null
  - {check: absent-defaulted, settled: 'instances["is-null"].message == "gateway ready"'}
  - try: object create gi/hello spec.replicas=1 spec.message=hello
  - {check: message-kept, settled: 'instances["hello"].message == "hello"', hint: three-policies}
  - try: object patch gi/hello spec.message=null
  - {check: absent-defaulted, settled: 'instances["hello"].message == "gateway ready"'}
  - each: [x, ' ', "\n", "\e\a", 'null', "你好, ${word}!\n$5"]
    run:
    - try: object patch gi/hello 'spec.message=${it:json}'
    - {check: message-kept, settled: 'instances["hello"].message == ${it:json}', hint: three-policies}

  - try: object create gi/empty spec.replicas=1 spec.message=""
  - &policy
    check: as-declared
    hint: what-a-default-sees
    settled: >-
      objects["customresourcedefinition/gatewayinstances.lab.cplab.dev"].annotations["lab.cplab.dev/empty-message"] ==
      (api.last.status == 422 ? "rejected" : {"": "accepted", "gateway ready": "default"}[instances[api.last.name].message])
  - check: right-layer
    hint: three-policies
    settled: >-
      objects["customresourcedefinition/gatewayinstances.lab.cplab.dev"].annotations["lab.cplab.dev/decided-by"] ==
      (api.last.fields.exists(f, f == "spec.message" && api.last.fields[f].fate == "admission") ? "admission" : "schema")
  - try: object patch gi/hello spec.message=""
  - *policy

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
  - try: object create gi/blank spec.replicas=1 spec.message=""
  - *policy

questions:
- {id: parent, choices: [nothing, filled, refused]}
- {id: second-copy, choices: [harmless, needed, overrides]}
