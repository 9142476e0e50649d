id: project/informer
number: 1
minutes: 120
core: true
project: true
parts: [cluster]
files: [main.go]
steps:
- id: tour
  fresh: reference
  view: program
  setup: [pod create shop/one app=web, pod create one app=web, pod create two app=db]
  run:
  - code start
  - {repeat: program get /apps, eventually: 'program.reply.status == 200'}
  - program get /apps/web
  - settled: 'json(program.reply.body) == ["default/one", "shop/one"]'

- id: behind
  predict:
    choices: [refuses, without, with]
    observed: 'program.reply.status != 200 ? "refuses" : program.reply.body.contains("default/one") ? "with" : "without"'
  goal:
    reached: >-
      command.line.startsWith("program get") && program.reply.body.startsWith("[") && json(program.reply.body).exists(key,
      key.contains("/") && !objects.exists(k, objects[k].namespace + "/" + objects[k].name == key))
    other: [watch hold pods, pod delete two, program get /pods]
  run:
  - watch hold pods
  - pod delete one
  - program get /live/default/one
  - settled: 'program.reply.status == 404'
  - program get /apps/web
  - settled: 'json(program.reply.body) == ["default/one", "shop/one"]'

- id: connect
  exercise: true
  hints: [connect-shape, connect-client, connect-code]
  reference: [main.go, live.go, reply.go]
  vary: {team: name, pod: name, bare: name, app: name, other: name, next: name}
  run:
  - pod create ${pod} app=${app}
  - pod create ${team}/${pod} app=${other}
  - pod create ${team}/${bare} tier=${app}
  - code start
  - {check: listens, eventually: program.listening}
  - {check: live, repeat: 'program get /live/default/${pod}', eventually: 'program.reply.status != 503'}
  - watch hold pods
  - pod label ${pod} app=${next}
  - each:
    - {key: 'default/${pod}', want: '${next}'}
    - {key: '${team}/${pod}', want: '${other}'}
    - {key: '${team}/${bare}', want: ''}
    shuffle: true
    run:
    - program get /live/${key}
    - {check: live, settled: 'program.reply.status == 200 && json(program.reply.body).app == ${want:json}'}
    - {check: says-json, settled: &json 'program.reply.contentType.startsWith("application/json")'}
  - program get /live/default/${bare}
  - {check: not-found, settled: 'program.reply.status == 404'}
  - each: ['500', '403']
    run:
    - api fail pods --verb get --status ${it} --times 0
    - program get /live/${team}/${pod}
    - {check: bad-gateway, settled: 'program.reply.status == 502'}
    - api release
  - api fail pods --verb get
  - program get /live/${team}/${pod}
  - {check: no-retry, settled: 'program.reply.status == 502'}
  - api release
  - code stop
  - watch release pods
  - each: [--kubeconfig broken.yaml, --listen nowhere]
    run:
    - program put broken.yaml # which also marks the place in the log
    - {check: cannot-start, do: 'code run -- ${it}'}
    - {check: cannot-start, settled: 'program.exitCode == 1'}
    - {check: says-why, settled: 'program.log.exists(i, line, i >= program.logAtPut && line != "" && line != "--- code restart")'}
  - code start
  - {check: live, repeat: 'program get /live/default/${pod}', eventually: 'program.reply.status == 200'}

- id: watch
  exercise: true
  points: 2
  hints: [watch-shape, watch-empty, watch-code]
  reference: [main.go, live.go, reply.go, store.go]
  vary: {team: name, pod: name, late: name, app: name, many: 10..14}
  run:
  - pod create ${pod} app=${app} --count ${many}
  - pod create ${team}/${pod}
  - code start
  - check: lists
    repeat: program get /pods
    eventually: &all >-
      program.reply.status == 200 && size(json(program.reply.body)) == counts["pod"] &&
      objects.all(k, objects[k].kind != "Pod" || objects[k].namespace + "/" + objects[k].name in json(program.reply.body))
  - check: sorted
    settled: &keys >-
      json(program.reply.body) == objects.filter(k, objects[k].kind == "Pod").map(k, objects[k].namespace + "/" + objects[k].name).sort()
  - {check: list-says-json, settled: *json}
  - {check: from-store, eventually: &watching 'program.watches.exists(w, w.resource == "pods" && w.open)'}
  - watch hold pods
  - pod create ${team}/${late}
  - program get /pods
  - {check: from-store, settled: 'program.reply.status == 200 && size(json(program.reply.body)) == ${many} + 1'}
  - pod delete ${pod}-02
  - watch release pods
  - {check: follows, repeat: program get /pods, eventually: *all}
  - watch cut pods
  - pod delete '${pod}-*' ${team}/${pod} ${team}/${late}
  - {check: follows, repeat: program get /pods, eventually: 'program.reply.status == 200 && !program.reply.body.contains("/")'}
  - {check: empty-list, settled: 'json(program.reply.body) == []'}

- id: sync
  exercise: true
  hints: [sync-ask, sync-code]
  reference: [main.go, live.go, reply.go, store.go]
  vary: {team: name, pod: name, many: 10..14}
  run:
  - pod create ${team}/${pod} --count ${many}
  # An informer gets its first list by a watch or by a list, so both are held.
  - watch hold pods
  - api hold pods --verb list --times 0
  - code start
  - {check: serves-at-once, eventually: program.listening}
  - program get /live/${team}/${pod}-01
  - {check: serves-at-once, settled: 'program.reply.status == 200'}
  - code rest
  - each: [/readyz, /pods]
    run:
    - program get ${it}
    - {check: not-ready, settled: 'program.reply.status == 503 && !program.reply.body.contains("[]")'}
  - api release
  - watch release pods
  - {check: ready, repeat: program get /readyz, eventually: &ok 'program.reply.status == 200'}
  - program get /pods
  - {check: ready, settled: *keys}
  - code stop
  - pod delete '${team}/${pod}-*'
  - code start
  - {check: ready-when-empty, repeat: program get /readyz, eventually: *ok}
  - program get /pods
  - {check: ready-when-empty, settled: *keys}

- id: index
  exercise: true
  hints: [index-func, index-code]
  reference: [main.go, live.go, reply.go, store.go]
  vary: {team: name, pod: name, app: name, other: name, next: name, many: 10..14}
  run:
  - pod create ${pod} app=${app} --count ${many}
  - pod create ${team}/${pod} app=${app}
  - pod create ${team}/${app} tier=${app}
  - pod create ${team}/blank app=
  - pod create lone app=${other}
  - each: [a, b, c, d, e, f, g, h, i]
    shuffle: true
    run: ['pod create ${team}/${it} app=${app}-${it}']
  - watch hold pods
  - api hold pods --verb list --times 0
  - code start
  - {check: apps-wait, eventually: program.listening}
  - each: [/apps, '/apps/${app}']
    run:
    - program get ${it}
    - {check: apps-wait, settled: 'program.reply.status == 503'}
  - api release
  - watch release pods
  - {check: apps-wait, repeat: program get /readyz, eventually: *ok}
  - program get /apps
  - check: apps
    settled: &apps >-
      program.reply.status == 200 &&
      json(program.reply.body) == objects.map(k, objects[k].labels[?"app"].orValue("")).filter(app, app != "").distinct().sort()
  - each: ['${app}', '${app}-c', '${next}']
    run:
    - program get /apps/${it}
    - check: pods-of-app
      settled: &members >-
        program.reply.status == 200 && json(program.reply.body) ==
        objects.filter(k, objects[k].labels[?"app"].orValue("") == "${it}").map(k, objects[k].namespace + "/" + objects[k].name).sort()
  - {check: apps-from-store, eventually: *watching}
  - watch hold pods
  - pod label lone app=${next}
  - pod label ${pod}-03 app-
  - pod delete ${team}/${pod} ${team}/c
  - program get /apps/${other}
  - {check: apps-from-store, settled: 'json(program.reply.body) == ["default/lone"]'}
  - program get /apps
  - {check: apps-from-store, settled: '"${other}" in json(program.reply.body)'}
  - watch release pods
  - {check: apps, repeat: program get /apps, eventually: *apps}
  - each: ['${app}', '${other}', '${next}']
    run: [{check: pods-of-app, repeat: 'program get /apps/${it}', eventually: *members}]

- id: handlers
  exercise: true
  points: 2
  hints: [handlers-shape, handlers-relist, handlers-code]
  reference: [main.go, live.go, reply.go, store.go, churn.go]
  vary: {team: name, pod: name, app: name, lost: name, was: name, now: name, moved: name, mark: name, many: 3..6}
  run:
  - pod create ${pod} app=${app} --count 3
  - pod create ${team}/${lost} app=${lost} --count 2
  - pod create ${team}/again app=${was}
  - pod create twin app=${was}
  - code start
  - {check: counts, repeat: program get /readyz, eventually: *ok}
  - {check: counts, eventually: *watching}
  - pod create ${team}/${pod} app=${app} --count ${many}
  - pod create bare
  - pod label ${pod}-1 edited=yes
  - pod label ${pod}-2 app=${moved}
  - pod delete ${pod}-2 ${pod}-3 ${team}/${pod}-1 bare
  # Once this last Pod is counted, no count is merely passing through the right value.
  - pod create mark-1 app=${mark}
  - {check: counts, repeat: 'program get /churn/${mark}', eventually: 'json(program.reply.body).created >= 1'}
  - each:
    - {of: '${app}', created: '${many}', deleted: '2'}
    - {of: '${moved}', created: '0', deleted: '1'}
    - {of: '${now}', created: '0', deleted: '0'}
    run:
    - check: counts
      repeat: program get /churn/${of}
      eventually: &churn 'program.reply.status == 200 && json(program.reply.body).created == ${created} && json(program.reply.body).deleted == ${deleted}'
  - {check: churn-says-json, settled: *json}
  - watch hold pods
  - pod delete '${team}/${lost}-*' ${team}/again twin
  - pod create ${lost} app=${lost}
  - pod create ${team}/again app=${now}
  - pod create twin app=${was}
  - watch expire pods
  - watch release pods
  - {check: missed-counted, repeat: program get /pods, eventually: *all}
  - pod create mark-2 app=${mark}
  - {check: missed-counted, repeat: 'program get /churn/${mark}', eventually: 'json(program.reply.body).created >= 2'}
  - each:
    - {of: '${lost}', created: '1', deleted: '2'}
    - {of: '${app}', created: '${many}', deleted: '2'}
    run: [{check: missed-counted, repeat: 'program get /churn/${of}', eventually: *churn, hint: handlers-relist}]
  - each:
    - {of: '${was}', created: '1', deleted: '2'}
    - {of: '${now}', created: '1', deleted: '0'}
    run: [{check: replaced-counted, repeat: 'program get /churn/${of}', eventually: *churn, hint: handlers-relist}]

- id: shutdown
  exercise: true
  hints: [shutdown-shape, shutdown-code]
  patience: 11s
  vary: {pod: name, app: name}
  run:
  - pod create ${pod} app=${app}
  - watch hold pods
  - api hold pods --verb list --times 0
  - code start
  - {check: exits, eventually: program.listening}
  - code rest
  - {check: exits, do: code terminate}
  - {check: exits, settled: 'program.exitCode == 0'}
  - api release
  - watch release pods
  - code start
  - {check: drains, repeat: program get /readyz, eventually: *ok}
  - api hold pods --verb get
  - program get /live/default/${pod} --detach
  - {check: drains, eventually: 'size(api.held) == 1'}
  - code terminate --detach
  - {check: takes-no-more, repeat: program get /readyz, eventually: 'program.reply.status != 200'}
  - code rest
  - api release
  - program reply
  - {check: drains, settled: 'program.reply.status == 200 && json(program.reply.body).app == "${app}"'}
  - {check: exits, eventually: 'program.exitCode == 0'}
  # Again, with a request that is held for 11 s, in which the program should not end. Its deadline goes by the clock.
  - code start
  - {check: waits-long, repeat: program get /readyz, eventually: *ok}
  - api hold pods --verb get
  - program get /live/default/${pod} --detach
  - {check: waits-long, eventually: 'size(api.held) == 1'}
  - try: code terminate --within 11s
  - api release
  - program reply
  # A 502 from a deadline of the program's own is an answer. If the machine stalls, the lab may hang up first, after 15 s.
  - check: waits-long
    settled: >-
      program.reply.status != 0 ||
      events[size(events) - 1].time - events.filter(e, e.summary == "api hold pods --verb get").reverse()[0].time > duration("15s")
  - {check: exits, eventually: '!code.running'}

questions:
- id: cut-off
  choices: [unready, stale, blocked]
- id: replicas
  choices: [same, split, apart]
- id: load
  choices: [one-watch, per-query, per-app]
