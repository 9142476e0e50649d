id: crd/reject-bad-input
number: 1
minutes: 20
core: true
parts: [controller]
files: [crd.yaml]
steps:
- id: loose
  view: writes 4
  predict:
    choices: [none, two, four]
    observed: '{0: "none", 2: "two", 4: "four"}[counts[?"gatewayinstance"].orValue(0)]'
  setup: [object apply crd.yaml]
  goal:
    reached: 'objects.exists(k, objects[k].kind == "GatewayInstance" && !(objects[k].body.spec.replicas in [0, 1, 2, 3]))'
    other: [object create gi/mine spec.replicas=1, object patch gi/mine spec.replicas=2.5]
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

- id: large
  view: writes 3 gatewayinstances deployments message args
  fresh: starter
  setup: [object apply unbounded.yaml, controller start --paused]
  run:
  - object create gi/large spec.replicas=0 spec.message=x --repeat 150000
  - controller step
  - settled: 'api.last.fields["spec.message"].bytes == 150000 && instances["large"].conditions["Applied"].status == "True"'
  - settled: 'objects["deployment/large"].body.spec.template.spec.containers[0].args[1].size() > 150000'

- id: start
  needs: envoy
  view: applied message large
  run:
  - try: instance request large
  - settled: 'served["large"].refusal != "" && instances["large"].applied.error == ""'

- id: larger
  view: writes 3 gatewayinstances deployments message
  fresh: starter
  setup: [object apply unbounded.yaml, controller start --paused]
  predict:
    choices: [neither, instance, both]
    observed: '!("larger" in instances) ? "neither" : instances["larger"].applied.exists ? "both" : "instance"'
  run:
  - object create gi/larger spec.replicas=0 'spec.message=$' --repeat 800000
  - controller step
  - settled: 'api.last.status == 201 && api.recent.exists(w, w.resource == "deployments" && w.refusal.contains("too large"))'

- id: fix
  view: writes 1
  exercise: true
  vary: {word: name, seconds: 2..59, many: 5..999}
  run:
  - {check: installs, do: object apply crd.yaml}
  - each: ['0', '1', '2', '3']
    run:
    - try: object create gi/good-${it} spec.replicas=${it}
    - &kept {check: good-input-stored, settled: 'api.last.status < 300 && api.last.fields.all(f, api.last.fields[f].fate in ["stored", "defaulted"])'}
  - try: object patch gi/good-3 spec.replicas=0 spec.message=${word}
  - *kept

  - each: ['4', '-1', '${many}', two, '"2"', '1.5', 'true']
    run:
    - try: object create gi/bad 'spec.replicas=${it}'
    - &replicas {check: replicas-bounded, settled: 'api.last.status == 422', hint: keywords}
  - each: ['4']
    run:
    - try: object patch gi/good-0 spec.replicas=${it}
    - *replicas
  - each: [spec.message=hi, spec.replicas=null, spec=null, '']
    run:
    - try: object create gi/bad ${it}
    - {check: replicas-required, settled: 'api.last.status == 422', hint: required}

  - each: ['', ' ', "${word}\n\tsecond line\n", '<b>"$5" & 100%: it''s C:\{x}</b>', "\e[1m\a\x01"]
    run:
    - try: object patch gi/good-3 'spec.message=${it:json}'
    - *kept
  - each: [{language: english, unit: a}, {language: chinese, unit: 好}, {language: emoji, unit: 🚀}, {language: newline, unit: '\n'}]
    run:
    - each: [{name: '${language}-257', more: '${unit}'}]
      run:
      - try: object create long.yaml
      - &message {check: message-bounded, settled: 'api.last.status == 422', hint: keywords}
    - each: [{name: '${language}-256', more: ''}]
      run:
      - try: object create long.yaml
      - *kept
  - try: object create gi/bad spec.replicas=1 spec.message=[a]
  - *message

  # The task allows two names. The one that the answer does not use is pruned.
  - try: object create gi/unitless spec.replicas=1 spec.timeout=5
  - {check: unit-in-name, settled: 'api.last.status == 422 || api.last.fields["spec.timeout"].fate == "pruned"', hint: names}
  - each: ['${seconds}', '1', '60']
    run:
    - try: object create gi/seconds-${it} spec.replicas=1 spec.timeoutSeconds=${it} spec.requestTimeoutSeconds=${it}
    - {check: good-input-stored, settled: 'api.last.status == 201'}
    - {check: unit-in-name, settled: 'api.last.fields.exists(f, f.endsWith("Seconds") && api.last.fields[f].fate == "stored")', hint: names}
  - each: [{field: timeoutSeconds}, {field: requestTimeoutSeconds}]
    run:
    - each: ['0', '61', '-1', '1.5', 5s]
      run:
      - try: object patch gi/good-1 spec.${field}=${it}
      - {check: timeout-bounded, settled: 'api.last.status == 422 || api.last.warnings != []', hint: keywords}
  - try: object create gi/demo spec.replicas=2 spec.message=hello
  - *kept

questions:
- {id: controller-checks, choices: [same, late, safer]}
- {id: byte-limit, choices: [n1024, n341, n256]}
