id: index/func-error
number: 7
minutes: 10
parts: [informer]
files: [index.go]
steps:
- id: fill
  view: index urgency
  run:
  - controller start
  - pod create one priority=10
  - pod create two priority=500
  - settled: 'informers["pods"].indices["urgency"].buckets == {"low": ["default/one"], "high": ["default/two"]}'

- id: break
  predict:
    choices: [skipped, retried, crash]
    observed: 'code.crash != "" ? "crash" : queue.retries != [] ? "retried" : "skipped"'
  run:
  - try: pod create tre priority=urgent
  - settled: 'code.crash.contains("unable to calculate an index entry") && code.crash.contains("ByUrgency, index.go")'
  - settled: '"pod/tre" in objects'

- id: restart
  predict:
    choices: [again, recovers]
    observed: 'code.running ? "recovers" : "again"'
  run:
  - try: code restart
  - settled: 'code.crash.contains("default/tre")'

- id: repair
  run:
  - pod label tre priority=900
  - code restart
  - settled: 'code.running && informers["pods"].indices["urgency"].sizes == {"low": 1, "high": 2}'

- id: fix
  exercise: true
  run:
  - controller start
  - pod create one priority=99
  - pod create two priority=100
  - check: good-pods-filed
    settled: 'informers["pods"].indices["urgency"].buckets == {"low": ["default/one"], "high": ["default/two"]}'
  - pod create tre priority=urgent
  - pod create big priority=1.5
  - pod label big priority=
  - check: no-guessing
    settled: 'informers["pods"].indices["urgency"].sizes["low"] == 1 && informers["pods"].indices["urgency"].sizes["high"] == 1'
  - pod label tre priority=900
  - {check: good-pods-filed, settled: 'informers["pods"].indices["urgency"].buckets["high"] == ["default/tre", "default/two"]'}

questions:
- id: report
  choices: [index-func, worker, recover]
- id: replicas
  choices: [none, one, all]
