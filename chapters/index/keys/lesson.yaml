id: index/keys
number: 2
minutes: 10
core: true
parts: [informer]
files: [key.go]
waive: [handles-errors] # the answer makes no request
steps:
- id: usual
  view: index
  fresh: reference
  run:
  - controller start
  - pod create team-a/web team=a
  - pod create team-b/web team=b
  - index read worker-1
  - settled: 'informers["pods"].stored == 2 && informers["pods"].entries["team-a/web"].key == "team-a/web"'
  - settled: 'informers["pods"].read.result == ["worker-1"]'

- id: collide
  fresh: starter
  setup: [controller start]
  predict:
    choices: [both, first, second]
    observed: >-
      informers["pods"].stored == 2 ? "both" : informers["pods"].entries["team-a/web"].status == "lost" ? "second" : "first"
  goal:
    reached: 'informers["pods"].entries.exists(k, informers["pods"].entries[k].status == "lost")'
    other: [pod create db, pod create shop/db]
  run:
  - pod create team-a/web team=a
  - pod create team-b/web team=b
  - settled: 'informers["pods"].entries["team-a/web"].status == "lost" && !events.exists(e, e.kind == "error")'

- id: delete
  predict:
    choices: [nothing, survivor]
    observed: 'informers["pods"].stored == 0 ? "nothing" : "survivor"'
  run:
  - pod delete team-a/web
  - settled: 'informers["pods"].stored == 0 && informers["pods"].onServer == 1'

- id: fix
  exercise: true
  vary: {team: name, other: name, app: name, node: name}
  run:
  - controller start
  - pod create ${team}/${app}
  - each: ['${other}/${app}', 'default/${app}', '${team}/${app}.${other}', '${team}/${team}', '${team}-${app}/${other}', '${team}/${app}-${other}']
    shuffle: true
    run:
    - pod create ${it} team=${other}
    - {check: nothing-lost, settled: 'informers["pods"].wrong == 0', hint: what-is-unique}
  - {check: usual-form, settled: 'informers["pods"].entries.all(k, informers["pods"].entries[k].key == k)'}
  - pod delete ${team}/${app}
  - {check: nothing-lost, settled: 'informers["pods"].wrong == 0', hint: what-is-unique}
  - each: ['${node}', '${node}.${team}.example']
    run:
    - index read ${it}
    - {check: bare-name, settled: 'informers["pods"].read.result == ["${it}"]'}
  - index read ${team}/${app}
  - {check: any-kind, settled: 'informers["pods"].read.result == ["${team}/${app}"]'}
  - each: ['${team}/${app}', '${app}']
    run:
    - index read ${it},custom
    - {check: custom-kind, settled: 'informers["pods"].read.result == ["${it}"]'}
  - index read system:${team}:ReadOnly,role
  - {check: name-as-it-is, settled: 'informers["pods"].read.result == ["system:${team}:ReadOnly"]'}
  - each: ['', ',nil', '${team}/${app},string']
    run:
    - index read ${it}
    - {check: not-an-object, settled: 'informers["pods"].read.error != ""'}

  # The story again, for the picture.
  - pod delete * ${team}/* ${other}/* ${team}-${app}/*
  - pod create team-a/web team=a
  - pod create team-b/web team=b
  - pod delete team-a/web
  - {check: nothing-lost, settled: 'informers["pods"].wrong == 0', hint: what-is-unique}

questions:
- id: lookup
  choices: [found, absent, error]
- id: kinds
  choices: [collide, kind-in-key, own-store]
