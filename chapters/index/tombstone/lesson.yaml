id: index/tombstone
number: 9
minutes: 20
parts: [informer]
files: [handler.go]
waive: [handles-errors] # the answer makes no request
steps:
- id: delete
  view: index
  run:
  - controller start
  - pod create one
  - pod create two
  - pod create tre
  - pod delete one
  - index read
  - settled: 'informers["pods"].read.result == ["tre", "two"]'

- id: cut
  predict:
    choices: [missed, delivered, relist]
    observed: 'events.exists(e, e.kind == "relist") ? "relist" : informers["pods"].wrong == 0 ? "delivered" : "missed"'
  run:
  - watch hold
  - pod delete two
  - watch cut
  - watch release
  - settled: 'events.exists(e, e.kind == "resume") && events.exists(e, e.kind == "DELETED" && e.subject == "two") && code.running'

- id: expire
  run:
  - watch hold
  - pod delete tre
  - watch expire
  - settled: 'events.exists(e, e.status == 410) && informers["pods"].watch.listing && informers["pods"].entries["default/tre"].status == "deleted"'

- id: relist
  predict:
    choices: [pod, wrapper, silent]
    observed: >-
      cel.bind(calls, events.filter(e, e.kind == "OnDelete" && e.subject == "default/tre"),
      calls == [] ? "silent" : calls[0].gist == "tombstone" ? "wrapper" : "pod")
  run:
  - try: watch release
  - settled: 'code.crash.contains("DeletedFinalStateUnknown") && code.crash.contains("handler.go")'

- id: recreate
  view: index uids
  fresh: reference
  setup: [controller start, pod create one]
  predict:
    choices: [both, add, update]
    observed: 'events.exists(e, e.kind == "OnDelete") ? "both" : events.exists(e, e.kind == "OnUpdate") ? "update" : "add"'
  run:
  - watch hold
  - pod delete one
  - pod create one
  - watch expire
  - watch release
  - settled: 'events.exists(e, e.kind == "OnUpdate" && e.gist == "new UID") && !events.exists(e, e.kind == "OnDelete")'

- id: fix
  exercise: true
  vary: {team: name, app: name, db: name, back: name, twin: name}
  run:
  - controller start
  - pod create ${app} --count 3
  - pod create ${team}/${db} --count 3
  - pod create ${team}/${db}
  - pod create ${back}
  - pod delete ${app}-1 ${team}/${db}-1
  - pod label ${app}-3 edited=yes
  - index read
  - check: follows-events
    settled: &roster 'informers["pods"].read.result == objects.filter(k, objects[k].kind == "Pod").map(k, objects[k].name).sort()'
  - watch hold
  - pod delete ${app}-2 ${team}/${db} ${team}/${db}-2 ${back}
  - pod create ${back}
  - pod create ${team}/${app}-4
  - watch expire
  - watch release
  - index read
  - {check: missed-deletion-handled, settled: *roster, hint: inside}
  - pod create ${app}-2
  - pod delete ${back}
  - index read
  - {check: follows-events, settled: *roster}

  # One name in three namespaces. It leaves with the last of them, by either kind of deletion.
  - pod create ${twin}
  - pod create ${team}/${twin}
  - pod create ${db}/${twin}
  - pod label ${twin} edited=yes
  - pod delete ${team}/${twin}
  - index read
  - &stays {check: namesake-stays, settled: '"${twin}" in informers["pods"].read.result', hint: namesakes}
  - pod create ${team}/${app}-3
  - watch hold
  - pod delete ${twin} ${app}-3 ${team}/${app}-3 ${db}/${twin}
  - pod create ${db}/${twin}
  - watch expire
  - watch release
  - index read
  - *stays
  - object patch pod/${db}/${twin} 'metadata.finalizers=[lab.cplab.dev/hold]'
  - pod delete ${db}/${twin}
  - index read
  - {check: stays-until-gone, settled: '"${twin}" in informers["pods"].read.result'}
  - object patch pod/${db}/${twin} metadata.finalizers=null
  - index read
  - {check: last-namesake-leaves, settled: *roster, hint: namesakes}

questions:
- id: age
  choices: [final, current, last-seen]
- id: restart
  choices: [nothing, tombstone, replayed]
