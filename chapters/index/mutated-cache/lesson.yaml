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
  run:
  - pod create one foo=bar
  - pod create two foo=bar
  - pod create tre foo=biz
  - controller start
  - {check: no-needless-writes, never: 'api.writes[?"controller"].orValue(0) > 10'}

  - api fail pods --status 500
  - pod annotate two move-to=biz
  - {check: store-untouched, settled: 'informers["pods"].wrong == 0', hint: whose-object}
  - {check: failed-write-retried, settled: 'objects["pod/two"].labels["foo"] == "biz"'}

  - pod annotate one move-to=biz
  - {check: store-untouched, settled: 'informers["pods"].wrong == 0', hint: whose-object}
  - check: index-follows
    hint: whose-object
    settled: 'informers["pods"].indices["testmodes"].sizes == {"biz": 3}'

  - pod delete one
  - {check: deletion-handled, settled: 'queue.retries == [] && queue.depth == 0'}

questions:
- id: lock
  choices: [too-short, read-only, bug]
- id: when-to-copy
  choices: [always, before-change, before-write]
