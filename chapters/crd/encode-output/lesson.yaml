id: crd/encode-output
number: 7
minutes: 20
parts: [controller]
files: [args.go]
offLimits: [controller.EnvoyArgs, controller.Controller.DesiredDeployment]
waive: [handles-errors, keeps-the-rest] # the answer makes no call
steps:
- id: path
  view: applied message demo
  setup: [crd install, controller start, object apply demo.yaml]
  run:
  - object patch gi/demo spec.message=hello
  - settled: 'instances["demo"].applied.message == "hello"'

- id: colon
  goal:
    reached: 'instances.exists(i, instances[i].applied.exists && instances[i].applied.error != "")'
    other:
    - |-
      object patch gi/demo 'spec.message="[unclosed"'
  run:
  - |-
    object patch gi/demo 'spec.message="closed: back at nine"'
  - settled: 'instances["demo"].applied.error.startsWith("yaml:") && instances["demo"].observedGeneration == 3'

- id: envoy
  needs: envoy
  run:
  - try: instance request demo
  - settled: 'served["demo"].refusal.contains("yaml-cpp")'

- id: comment
  predict:
    choices: [whole, part, broken]
    observed: 'instances["demo"].applied.error != "" ? "broken" : instances["demo"].applied.message == instances["demo"].message ? "whole" : "part"'
  run:
  - |-
    object patch gi/demo 'spec.message="order #7 shipped"'
  - settled: 'instances["demo"].applied.message == "order"'

- id: newline
  run:
  - |-
    object patch gi/demo 'spec.message="hi\nadmin: {profile_path: /tmp/x}"'
  - settled: 'instances["demo"].applied.message == "hi" && instances["demo"].applied.written.endsWith("\nadmin: {profile_path: /tmp/x}")'

- id: dollar
  predict:
    choices: [same, changed]
    observed: 'instances["demo"].applied.message == instances["demo"].message ? "same" : "changed"'
  run:
  - object patch gi/demo 'spec.message=pay $$5 at $(KUBERNETES_SERVICE_HOST)'
  - settled: 'instances["demo"].applied.message == "pay $5 at 10.96.0.1"'

- id: fix
  exercise: true
  vary: {word: name, other: name}
  run:
  - crd install
  - controller start
  - object apply demo.yaml
  - each: ['${word} ${other}']
    run:
    - object patch gi/demo 'spec.message=${it:json}'
    - check: plain-text
      settled: &arrives 'instances["demo"].applied.error == "" && instances["demo"].applied.message == ${it:json}'
  - each:
    - '${word}: order #7'
    - 'say "${word}", it''s "C:\new\${other}" 100%s'
    - "  ${word}\nadmin: {}\n\n\t${other} \r\n"
    - '[${word}, {a}] <b> & *c `d` \'
    - "\e[1m${word}\a"
    - 'true'
    - 'null'
    - '007'
    - ' '
    - ''
    run:
    - object patch gi/demo 'spec.message=${it:json}'
    - {check: yaml-syntax, settled: *arrives, hint: use-an-encoder}
  - each: ['你好，${word}网关🚀', "é: \"好\"\n${other}"]
    run:
    - object patch gi/demo 'spec.message=${it:json}'
    - {check: any-language, settled: *arrives, hint: use-an-encoder}
  - object patch gi/demo 'spec.message="\0 \x7f \u0085 \u009b \u00a0 \u200b \u2028 \ufeff ${word}"'
  - {check: invisible, settled: 'instances["demo"].applied.error == "" && instances["demo"].applied.message == instances["demo"].message', hint: use-an-encoder}
  - each:
    - 'at $(KUBERNETES_SERVICE_HOST):$(KUBERNETES_SERVICE_PORT) or $(${word})'
    - '$1, $$2 or $$$'
    - '"$$(KUBERNETES_SERVICE_HOST)": $$$$${other}'
    run:
    - object patch gi/demo 'spec.message=${it:json}'
    - {check: not-expanded, settled: *arrives, hint: two-readers}
  - object create chinese-256.yaml
  - {check: any-language, settled: 'instances["chinese-256"].applied.generation == 1', hint: use-an-encoder}

questions:
- id: pattern
  choices: [narrows, enough, ignored]
- id: file
  choices: [both, neither, yaml-only]
