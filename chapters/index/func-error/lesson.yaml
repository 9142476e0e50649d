id: index/func-error
number: 7
minutes: 10
parts: [informer]
files: [index.go]
waive: [handles-errors] # the answer makes no request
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
  vary: {team: name, app: name, word: name, low: 11..98, high: 101..999}
  run:
  - controller start
  - pod create one priority=99
  - pod create two priority=100
  - check: good-pods-filed
    settled: 'informers["pods"].indices["urgency"].buckets == {"low": ["default/one"], "high": ["default/two"]}'
  - pod create ${team}/${app} priority=urgent
  - &neither
    check: no-guessing
    settled: 'informers["pods"].indices["urgency"].sizes["low"] == 1 && informers["pods"].indices["urgency"].sizes["high"] == 1'
  - each: [high, low, '', '1.5', '1e3', '0x64', '1_000', '${high}${word}', '${word}${low}', '${low}-${high}', '${high}000000000000000000000${word}']
    shuffle: true
    run:
    - pod label ${team}/${app} priority=${it}
    - *neither
  - each:
    - {priority: '0', bucket: low}
    - {priority: '${low}', bucket: low}
    - {priority: '00${low}', bucket: low}
    - {priority: '${high}', bucket: high}
    - {priority: '0100', bucket: high}
    - {priority: '10${high}000000', bucket: high}
    shuffle: true
    run:
    - pod label ${team}/${app} priority=${priority}
    - check: good-pods-filed
      settled: >-
        informers["pods"].indices["urgency"].buckets.filter(b, "${team}/${app}" in informers["pods"].indices["urgency"].buckets[b]) == ["${bucket}"]
  # Too large for an int. It is fair to call it high, or to call it bad.
  - pod label ${team}/${app} priority=${high}000000000000000000000
  - {check: good-pods-filed, settled: 'informers["pods"].indices["urgency"].buckets["low"] == ["default/one"]'}
  - pod label ${team}/${app} priority-
  - {check: unlabelled-left-out, settled: 'informers["pods"].indices["urgency"].sizes == {"low": 1, "high": 1}'}
  - pod label ${team}/${app} priority=urgent
  - *neither

questions:
- id: report
  choices: [worker, index-func, recover]
- id: replicas
  choices: [none, one, all]
