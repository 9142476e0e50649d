id: index/mutated-cache
number: 6
minutes: 20
core: true
parts: [informer]
files: [sync.go]
steps:
- id: fill
  view: index testmodes
  run:
  - pod create one foo=bar
  - pod create two foo=bar
  - pod create tre foo=biz
  - controller start
  - index query testmodes bar
  - settled: 'informers["pods"].wrong == 0 && informers["pods"].indices["testmodes"].sizes == {"bar": 2, "biz": 1}'

- id: break
  predict:
    choices: [retried, unchanged, split]
    observed: >-
      objects["pod/two"].labels["foo"] == "biz" ? "retried" :
      informers["pods"].entries["default/two"].store.labels["foo"] == "biz" ? "split" : "unchanged"
  goal:
    reached: 'informers["pods"].entries.exists(k, informers["pods"].entries[k].status == "mutated")'
    other: [api hold pods, pod annotate tre move-to=bar]
  run:
  - api fail pods --status 500
  - pod annotate two move-to=biz
  - settled: 'informers["pods"].entries["default/two"].status == "mutated" && objects["pod/two"].labels["foo"] == "bar"'
  - settled: 'api.writes["controller"] == 1 && events.exists(e, e.kind == "retry") && queue.retries == []'

- id: success
  predict:
    choices: [bar, biz]
    observed: '"default/one" in informers["pods"].indices["testmodes"].buckets["bar"] ? "bar" : "biz"'
  run:
  - pod annotate one move-to=biz
  - index query testmodes biz
  - settled: 'objects["pod/one"].labels["foo"] == "biz" && informers["pods"].entries["default/one"].status == "in-sync"'
  - settled: 'informers["pods"].indices["testmodes"].buckets["biz"] == ["default/tre"]'

- id: delete
  run:
  - pod delete one
  - index query testmodes bar
  - settled: 'command.output.contains("nil") && informers["pods"].indices["testmodes"].misfiled.exists(m, m.dangling)'

- id: fix
  exercise: true
  vary: {team: name, app: name, bare: name, label: name, first: name, second: name}
  run:
  - pod create one foo=bar
  - pod create two foo=bar
  - pod create tre foo=biz
  - controller start
  - {check: no-needless-writes, never: 'api.writes[?"controller"].orValue(0) > 60'}

  - api fail pods --status 500
  - pod annotate two move-to=biz
  - &untouched {check: store-untouched, settled: 'informers["pods"].wrong == 0', hint: whose-object}
  - {check: failed-write-retried, settled: 'objects["pod/two"].labels["foo"] == "biz"'}

  - pod annotate one move-to=biz
  - *untouched
  - {check: index-follows, settled: 'informers["pods"].indices["testmodes"].misfiled == []', hint: whose-object}
  - &moved
    check: moves-any-pod
    settled: >-
      objects["pod/tre"].labels == {"foo": "biz"} && objects.all(k, !("move-to" in objects[k].annotations) ||
      objects[k].labels["foo"] == objects[k].annotations["move-to"])

  # A namesake in another namespace, a Pod with no labels at all, and each kind of change.
  - pod create ${team}/tre foo=${first} ${label}=${app}
  - pod create ${team}/${bare}
  - pod annotate ${team}/* move-to=${second} ${label}=${app}
  - *moved
  - each: ['${second}${first}', '${second}', '', 'V1.${first}']
    run:
    - pod annotate ${team}/tre move-to=${it}
    - *moved
  - pod label ${team}/${bare} foo=${first}
  - *moved
  - each: ['403', '503']
    run:
    - api fail pods --status ${it}
    - pod annotate two move-to=after-${it}
    - {check: any-error-retried, settled: 'objects["pod/two"].labels["foo"] == "after-${it}"'}
  - {check: no-needless-writes, settled: 'api.noOps[?"controller"].orValue(0) == 0'}

  # The round works from a copy that someone else's change has overtaken.
  - watch hold
  - pod annotate ${team}/tre move-to=${first}
  - pod label ${team}/tre ${label}=${second}
  - watch step
  - {check: changes-only-foo, settled: 'objects["pod/${team}/tre"].labels["${label}"] == "${second}"'}
  - watch release
  - *moved
  - check: changes-only-foo
    settled: >-
      objects["pod/${team}/tre"].labels == {"foo": "${first}", "${label}": "${second}"} &&
      objects["pod/${team}/tre"].annotations == {"move-to": "${first}", "${label}": "${app}"}
  - *untouched

  - pod delete one ${team}/*
  - {check: deletion-handled, settled: 'queue.retries == [] && queue.depth == 0'}

  # The story again, for the picture.
  - api fail pods --status 500
  - pod annotate two move-to=biz
  - {check: failed-write-retried, settled: 'objects["pod/two"].labels["foo"] == "biz"'}

questions:
- id: lock
  choices: [too-short, read-only, bug]
- id: when-to-copy
  choices: [always, before-change, before-write]
