id: index/first-informer
number: 1
minutes: 15
core: true
parts: [informer]
files: [names.go]
waive: [handles-errors] # the answer makes no request
steps:
- id: list
  view: index
  run:
  - pod create one foo=bar
  - pod create two foo=bar
  - pod create tre foo=biz
  - controller start
  - settled: 'informers["pods"].synced && informers["pods"].stored == 3 && informers["pods"].wrong == 0'
  - settled: 'events.exists(e, e.kind == "BOOKMARK")'

- id: read
  predict:
    choices: [two, one, none]
    observed: >-
      ["none", "one", "two"][events.filter(e, e.actor == "controller" && e.kind in ["get", "list", "watch"] && e.source == "api").size() - 1]
  run:
  - index read
  - pod create for foo=biz
  - index read
  - settled: 'informers["pods"].read.result.size() == 4'
  - settled: 'events.filter(e, e.actor == "controller" && e.kind in ["get", "list", "watch"] && e.source == "api").size() == 1'

- id: inside
  run:
  - pod create web foo=baz --count 100
  - settled: 'informers["pods"].stored == 104 && informers["pods"].wrong == 0'
  - index show --page 11

- id: early
  fresh: starter
  setup: [pod create one foo=bar, pod create two foo=bar, pod create tre foo=biz]
  predict:
    choices: [two, empty, error, waits]
    observed: >-
      !informers["pods"].read.done ? "waits" : informers["pods"].read.error != "" ? "error" :
      informers["pods"].read.result == [] ? "empty" : "two"
  goal:
    reached: '!informers["pods"].synced && informers["pods"].read.done'
    other: [controller start, watch hold, code restart, index read]
  run:
  - watch hold
  - controller start
  - watch step
  - watch step
  - index read
  - settled: '!informers["pods"].synced && informers["pods"].read.done && informers["pods"].read.result == []'

- id: fix
  exercise: true
  vary: {team: name, app: name, pod: name, count: 11..19}
  run:
  - pod create ${pod}
  - pod create ${team}/${pod} app=${app}
  - watch hold
  - controller start
  - index read
  - {check: waits-for-sync, settled: 'informers["pods"].read.waiting', hint: ask-again}
  - watch release
  - &every-key
    check: reads-after-sync
    settled: >-
      informers["pods"].read.error == "" && informers["pods"].read.done &&
      informers["pods"].read.result == informers["pods"].entries.map(k, k).sort()
  - pod create ${team}/${app} --count ${count}
  - index read
  - *every-key

  # A call that gives up, and then one that must wait again, for an empty list.
  - pod delete ${pod} ${team}/*
  - watch hold
  - code restart
  - index read --cancel
  - {check: ends-with-context, settled: 'informers["pods"].read.done && informers["pods"].read.error != ""', hint: helper}
  - index read
  - {check: waits-for-sync, settled: 'informers["pods"].read.waiting', hint: ask-again}
  - watch release
  - *every-key

  # A list that takes hours, and then one that comes.
  - watch hold
  - code restart
  - index read --deadline
  - {check: no-limit-of-its-own, settled: '!informers["pods"].read.done || informers["pods"].read.waitedSeconds >= 7200', hint: helper}
  - {check: ends-with-context, settled: '!informers["pods"].read.done || informers["pods"].read.error != ""', hint: helper}
  - pod create one foo=bar
  - pod create two foo=bar
  - code restart
  - index read
  - watch release
  - *every-key

questions:
- id: synced
  choices: [current, connected, once]
- id: readers
  choices: [safe, mutex, copy]
