id: index/keys
number: 2
minutes: 10
core: true
parts: [informer]
files: [key.go]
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
  predict:
    choices: [both, first, second]
    observed: >-
      informers["pods"].stored == 2 ? "both" : informers["pods"].entries["team-a/web"].status == "lost" ? "second" : "first"
  run:
  - controller start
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
  run:
  - controller start
  - pod create team-a/web team=a
  - pod create team-b/web team=b
  - pod create team-a/db team=a
  - {check: nothing-lost, settled: 'informers["pods"].stored == 3', hint: what-is-unique}
  - {check: usual-form, settled: 'informers["pods"].entries.all(k, informers["pods"].entries[k].key == k)'}
  - pod delete team-a/web
  - {check: nothing-lost, settled: 'informers["pods"].wrong == 0', hint: what-is-unique}
  - index read worker-1
  - {check: bare-name, settled: 'informers["pods"].read.result == ["worker-1"]'}

questions:
- id: lookup
  choices: [found, absent, error]
- id: kinds
  choices: [collide, kind-in-key, own-store]
