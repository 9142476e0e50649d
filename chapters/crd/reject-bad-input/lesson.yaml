id: crd/reject-bad-input
number: 1
minutes: 20
core: true
parts: [cluster]
files: [crd.yaml]
steps:
- id: loose
  view: writes 4
  predict:
    choices: [none, two, four]
    observed: '{0: "none", 2: "two", 4: "four"}[counts[?"gatewayinstance"].orValue(0)]'
  setup: [object apply crd.yaml]
  run:
  - object create gi/many spec.replicas=30
  - object create gi/minus spec.replicas=-1
  - object create gi/word spec.replicas=two
  - object create huge.yaml
  - settled: 'counts["gatewayinstance"] == 4 && objects["gatewayinstance/word"].body.spec.replicas == "two"'
  - settled: 'api.last.fields["spec.message"].bytes > 4000'

- id: typo
  view: writes 2
  predict:
    choices: [refused, pruned, stored]
    observed: '!("gatewayinstance/typo" in objects) ? "refused" : has(objects["gatewayinstance/typo"].body.spec.mesage) ? "stored" : "pruned"'
  run:
  - object create gi/typo spec.mesage=hi
  - settled: 'api.last.fields["spec.mesage"].fate == "pruned" && api.last.warnings.size() == 1'
  - try: object create gi/strict spec.mesage=hi --strict
  - settled: 'api.last.status == 400 && api.last.refusal.contains("spec.mesage")'

- id: form
  run:
  - object create gi/form spec.replicas=1 spec.timeout=5
  - object create gi/script spec.timeout=5000
  - settled: '!has(objects["gatewayinstance/script"].body.spec.replicas) && api.last.fields["spec.timeout"].stored == "5000"'

- id: bounded
  view: writes 3
  fresh: starter
  run:
  - crd install
  - try: object create gi/many spec.replicas=30
  - try: object create gi/word spec.replicas=two
  - try: object create gi/script spec.message=hi
  - settled: 'api.recent.filter(w, w.status == 422 && w.fields["spec.replicas"].fate == "refused").size() == 3 && instances.size() == 0'

- id: characters
  view: writes 2
  predict:
    choices: [both, first, neither]
    observed: '["neither", "first", "both"][instances.size()]'
  run:
  - try: object create chinese-256.yaml
  - settled: 'api.last.status == 201 && api.last.fields["spec.message"].bytes == 768'
  - try: object create chinese-257.yaml
  - settled: 'api.last.status == 422 && api.last.fields["spec.message"].reason.contains("256")'

- id: fix
  view: writes 1
  exercise: true
  run:
  - {check: installs, do: object apply crd.yaml}
  - try: object create gi/stopped spec.replicas=0
  - &kept {check: good-input-stored, settled: 'api.last.status == 201 && api.last.fields.all(f, api.last.fields[f].fate in ["stored", "defaulted"])'}
  - try: object create gi/full spec.replicas=3 spec.message=hello
  - *kept

  - try: object create gi/four spec.replicas=4
  - &replicas {check: replicas-bounded, settled: 'api.last.status == 422', hint: keywords}
  - try: object create gi/minus spec.replicas=-1
  - *replicas
  - try: object create gi/word spec.replicas=two
  - *replicas
  - try: object create gi/half spec.replicas=1.5
  - *replicas
  - try: object create gi/no-replicas spec.message=hi
  - &required {check: replicas-required, settled: 'api.last.status == 422', hint: required}
  - try: object create gi/no-spec
  - *required

  - try: object create english-257.yaml
  - {check: message-bounded, settled: 'api.last.status == 422', hint: keywords}
  - try: object create chinese-256.yaml
  - *kept

  - try: object create gi/unitless spec.replicas=1 spec.timeout=5
  - {check: unit-in-name, settled: 'api.last.status == 422 || api.last.fields["spec.timeout"].fate == "pruned"', hint: names}
  - try: object create gi/quick spec.replicas=1 spec.timeoutSeconds=1
  - {check: unit-in-name, settled: 'api.last.status == 422 || api.last.fields["spec.timeoutSeconds"].fate == "stored"', hint: names}
  - *kept
  - try: object create gi/patient spec.replicas=1 spec.timeoutSeconds=60
  - *kept
  - try: object create gi/instant spec.replicas=1 spec.timeoutSeconds=0
  - &timeout {check: timeout-bounded, settled: 'api.last.status == 422', hint: keywords}
  - try: object create gi/slow spec.replicas=1 spec.timeoutSeconds=61
  - *timeout
  - try: object create gi/fraction spec.replicas=1 spec.timeoutSeconds=1.5
  - *timeout

questions:
- {id: controller-checks, choices: [same, late, safer]}
- {id: byte-limit, choices: [n1024, n341, n256]}
