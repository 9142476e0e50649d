id: crd/zero-is-not-missing
number: 4
minutes: 15
core: true
parts: [controller]
files: [spec.go]
waive: [handles-errors, keeps-the-rest] # the answer makes no call
steps:
- id: optional
  view: applied replicas
  run:
  - object apply optional-replicas.yaml
  - controller start
  - object apply demo.yaml plain.yaml
  - object patch gi/demo spec.replicas=2
  - settled: 'instances["demo"].applied.replicas == 2'
  - settled: '!instances["plain"].hasReplicas && instances["plain"].applied.replicas == 1'

- id: zero
  predict: {choices: [pods-0, pods-1, pods-2], observed: '"pods-" + string(instances["demo"].applied.replicas)'}
  goal:
    reached: 'instances.exists(i, instances[i].hasReplicas && instances[i].applied.replicas > instances[i].replicas)'
    other: [object patch gi/plain spec.replicas=0]
  run:
  - object patch gi/demo spec.replicas=0
  - settled: 'instances["demo"].hasReplicas && instances["demo"].replicas == 0 && instances["demo"].applied.replicas == 1'

- id: write-back
  predict:
    choices: [zero, missing, one]
    observed: '!instances["standby"].hasReplicas ? "missing" : instances["standby"].replicas == 0 ? "zero" : "one"'
  run:
  - object apply standby.yaml
  - settled: 'instances["standby"].specs[0].hasReplicas && !instances["standby"].hasReplicas && instances["standby"].generation == 2'

- id: opposite
  run:
  - object patch gi/plain metadata.labels.controller=stock
  - settled: '!instances["plain"].hasReplicas && instances["plain"].applied.exists && instances["plain"].applied.replicas == 0'

- id: fix
  exercise: true
  vary: {app: name, word: name}
  run:
  - object apply optional-replicas.yaml
  - controller start
  - object apply demo.yaml
  - each: ['3', '0', '2', '1']
    run:
    - object patch gi/demo spec.replicas=${it}
    - {check: number-honoured, settled: 'instances["demo"].applied.exists && instances["demo"].applied.replicas == ${it}', hint: three-states}

  # Each new instance is written back, to get its label.
  - object apply plain.yaml standby.yaml
  - {check: missing-means-one, settled: 'instances["plain"].applied.replicas == 1', hint: three-states}
  - object create gi/${app} spec.replicas=1 'spec.message=" ${word} 你好 \e\a "'
  - object create gi/silent spec.replicas=2 spec.message=""
  - each: [plain, standby, '${app}', silent]
    run:
    - {check: spec-survives, settled: 'instances["${it}"].generation == 1', hint: both-ways}
  - {check: written-back, settled: '"controller" in objects["gatewayinstance/${app}"].labels'}
  - {check: number-honoured, settled: 'instances["standby"].applied.exists && instances["standby"].applied.replicas == 0'}
  - object patch gi/demo spec.replicas=null
  - {check: missing-means-one, settled: 'instances["demo"].applied.replicas == 1'}

questions:
- id: bool
  choices: [works, always-off, stuck-on]
- id: default
  choices: [fixed, reset, refused]
