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
  run:
  - |-
    object patch gi/demo 'spec.message="closed: back at nine"'
  - settled: 'instances["demo"].applied.error.startsWith("yaml:") && instances["demo"].observedGeneration == 3'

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
  run:
  - crd install
  - controller start
  - object apply demo.yaml
  - {check: plain-text, settled: 'instances["demo"].applied.generation == 1'}
  - |-
    object patch gi/demo 'spec.message="closed: order #7"'
  - {check: yaml-syntax, settled: 'instances["demo"].applied.generation == 2', hint: use-an-encoder}
  - |-
    object patch gi/demo 'spec.message="say \"hi\", it\x27s C:\\new 100%s"'
  - {check: yaml-syntax, settled: 'instances["demo"].applied.generation == 3', hint: use-an-encoder}
  - |-
    object patch gi/demo 'spec.message="  hi\nadmin: {}\n\n\tbye\r\n"'
  - {check: yaml-syntax, settled: 'instances["demo"].applied.generation == 4', hint: use-an-encoder}
  - |-
    object patch gi/demo 'spec.message="true"'
  - {check: yaml-syntax, settled: 'instances["demo"].applied.generation == 5', hint: use-an-encoder}
  - |-
    object patch gi/demo 'spec.message=""'
  - {check: yaml-syntax, settled: 'instances["demo"].applied.generation == 6', hint: use-an-encoder}
  - object patch gi/demo spec.message=你好，网关🚀
  - {check: any-language, settled: 'instances["demo"].applied.generation == 7', hint: use-an-encoder}
  - object patch gi/demo 'spec.message=at $(KUBERNETES_SERVICE_HOST) or $(UNSET)'
  - {check: not-expanded, settled: 'instances["demo"].applied.generation == 8', hint: two-readers}
  - object patch gi/demo 'spec.message=$1, $$2 or $$$'
  - {check: not-expanded, settled: 'instances["demo"].applied.generation == 9', hint: two-readers}

questions:
- id: pattern
  choices: [enough, narrows, ignored]
- id: file
  choices: [both, neither, yaml-only]
