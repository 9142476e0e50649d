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
  vary: {team: name, other: name, app: name, db: name, old: name, short: p|q|w|z}
  run:
  - controller start
  - {check: one-helper, never: 'informers["pods"].onServer > 30'}
  - watch hold
  - pod create ${team}/${short} role=app
  - pod annotate ${team}/${short} edited=yes
  - watch step
  - check: helper-created
    settled: 'objects.exists(k, objects[k].namespace == "${team}" && objects[k].labels[?"helps"].orValue("") == "${short}")'
  - watch step
  - {check: one-helper, settled: 'informers["pods"].onServer == 2', hint: who-knows}
  - {check: comes-to-rest, settled: 'queue.retries == []', hint: already-exists}
  - watch release
  - {check: one-helper, settled: 'informers["pods"].onServer == 2', hint: who-knows}

  # The app's name has one letter, so this pattern deletes just its helper.
  - pod delete ${team}/??*
  - pod annotate ${team}/${short} edited=again
  - {check: helper-comes-back, settled: 'informers["pods"].indices["helpers"].sizes == {"${team}/${short}": 1}'}

  - each:
    - {key: 'default/${short}', status: '500'}
    - {key: '${other}/${app}', status: '403'}
    - {key: '${other}/${app}-${db}', status: '500'}
    # Two names as long as a label's value may be, which differ only at the end.
    - {key: '${other}/an-app-whose-name-is-just-as-long-as-the-value-of-a-label-is-01', status: '503'}
    - {key: '${other}/an-app-whose-name-is-just-as-long-as-the-value-of-a-label-is-02', status: '500'}
    shuffle: true
    run:
    - api fail pods --verb create --status ${status}
    - pod create ${key} role=app
    - {check: each-app-served, settled: 'informers["pods"].indices["helpers"].sizes[?"${key}"].orValue(0) == 1'}

  - pod create ${other}/${old} helps=${db}
  - pod create ${other}/${db} role=app
  - pod create ${other}/${old} role=apps --count 1
  - {check: only-where-needed, settled: 'informers["pods"].onServer == 15'}

  - controller pause
  - pod delete ${team}/* ${other}/* *
  - pod create ${team}/${short} role=app
  - controller resume
  - {check: helper-comes-back, settled: 'informers["pods"].indices["helpers"].sizes == {"${team}/${short}": 1}'}
  - {check: comes-to-rest, settled: 'queue.retries == []'}

  # While the store lags, the app is replaced, and whatever the code reads from the server fails once.
  - watch hold
  - pod create ${other}/${app} role=app
  - pod delete ${other}/${app}
  - pod create ${other}/${app} role=app
  - watch step
  - api fail pods --verb list
  - api fail pods --verb get
  - index resync
  - {check: one-helper, settled: 'informers["pods"].onServer == 4', hint: who-knows}
  - api release
  - watch step
  - watch step
  - {check: same-name-same-helper, settled: 'informers["pods"].onServer == 4'}
  - watch release

  - each: ['${db}-helper', 'helper-${db}']
    run: ['pod create ${other}/${it}']
  - pod create ${other}/${db} role=app
  - {check: name-may-be-taken, settled: 'informers["pods"].indices["helpers"].sizes[?"${other}/${db}"].orValue(0) == 1', hint: same-name}

questions:
- id: update
  choices: [overwrites, conflict, merges]
- id: resync-use
  choices: [missed, memory, outside]
