id: index/stale-read
number: 8
minutes: 20
parts: [informer]
files: [sync.go]
steps:
- id: hold
  view: index helpers
  run:
  - controller start
  - watch hold
  - pod create web role=app
  - settled: 'informers["pods"].synced && informers["pods"].entries["default/web"].status == "missing"'

- id: create
  run:
  - watch step
  - settled: 'informers["pods"].onServer == 2 && informers["pods"].stored == 1 && informers["pods"].watch.behind == 1'

- id: resync
  predict:
    choices: [repaired, nothing, duplicate]
    observed: 'informers["pods"].onServer > 2 ? "duplicate" : informers["pods"].wrong == 0 ? "repaired" : "nothing"'
  run:
  - index resync
  - settled: 'informers["pods"].onServer == 3 && informers["pods"].stored == 1 && events.exists(e, e.gist == "resync")'
  - settled: 'events.filter(e, e.actor == "controller" && e.source == "api" && e.kind in ["get", "list", "watch"]).size() == 1'

- id: release
  run:
  - watch release
  - settled: 'informers["pods"].wrong == 0 && informers["pods"].indices["helpers"].sizes == {"default/web": 2}'

- id: fix
  exercise: true
  run:
  - controller start
  - {check: one-helper, never: 'informers["pods"].onServer > 8'}
  - watch hold
  - pod create web role=app
  - pod annotate web edited=yes
  - watch step
  - {check: helper-created, settled: 'objects.exists(k, objects[k].labels[?"helps"].orValue("") == "web")'}
  - watch step
  - {check: one-helper, settled: 'informers["pods"].onServer == 2', hint: who-knows}
  - watch release
  - {check: one-helper, settled: 'informers["pods"].indices["helpers"].sizes == {"default/web": 1}', hint: who-knows}

  - api fail pods --verb create --status 500
  - pod create db role=app
  - {check: each-app-served, settled: 'informers["pods"].indices["helpers"].sizes == {"default/web": 1, "default/db": 1}'}

  - controller pause
  - try: pod delete *
  - pod create web role=app
  - controller resume
  - {check: helper-comes-back, settled: 'informers["pods"].indices["helpers"].sizes == {"default/web": 1}'}
  - {check: comes-to-rest, settled: 'queue.retries == []'}

questions:
- id: update
  choices: [overwrites, conflict, merges]
- id: resync-use
  choices: [missed, memory, outside]
