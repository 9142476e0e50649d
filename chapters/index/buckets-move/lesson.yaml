id: index/buckets-move
number: 4
minutes: 20
core: true
parts: [informer]
files: [index.go]
steps:
- id: update
  view: index testmodes
  run:
  - controller start
  - pod create one foo=bar tier=web
  - pod create two foo=bar
  - pod create tre foo=biz
  - pod label two foo=biz
  - settled: 'informers["pods"].indices["testmodes"].buckets == {"bar": ["default/one"], "biz": ["default/tre", "default/two"]}'
  - settled: 'informers["pods"].indices["testmodes"].moved.from == ["bar"]'

- id: delete
  predict:
    choices: [kept, gone]
    observed: '"biz" in informers["pods"].indices["testmodes"].sizes ? "kept" : "gone"'
  run:
  - pod delete two tre
  - index query testmodes biz
  - settled: 'informers["pods"].indices["testmodes"].sizes == {"bar": 1} && command.output.contains("= []")'

- id: replace
  run:
  - watch hold
  - pod create two foo=biz
  - pod label two foo=baz
  - watch expire
  - watch release
  - settled: 'informers["pods"].indices["testmodes"].sizes == {"bar": 1, "baz": 1} && events.exists(e, e.kind == "relist")'

- id: late
  view: index tiers
  predict:
    choices: [error, empty, filled]
    observed: >-
      !("tiers" in informers["pods"].indices) ? "error" : informers["pods"].indices["tiers"].sizes.size() == 0 ? "empty" : "filled"
  run:
  - index add tiers tier
  - index query tiers web
  - settled: 'informers["pods"].indices["tiers"].buckets == {"web": ["default/one"]}'

- id: several
  view: index labels
  run:
  - index query labels foo=bar
  - settled: 'command.output.contains("= []") && informers["pods"].indices["labels"].buckets["foo=bar,tier=web"] == ["default/one"]'

- id: fix
  exercise: true
  run:
  - controller start
  - pod create one foo=bar tier=web
  - pod create two foo=bar
  - pod create tre
  - check: one-bucket-per-label
    hint: one-string-each
    settled: >-
      informers["pods"].indices["labels"].buckets["foo=bar"] == ["default/one", "default/two"] &&
      informers["pods"].indices["labels"].buckets["tier=web"] == ["default/one"]
  - {check: no-other-buckets, settled: 'informers["pods"].indices["labels"].sizes.size() == 2'}
  - pod label two zone=bar
  - pod label one foo=biz
  - check: one-bucket-per-label
    hint: one-string-each
    settled: 'informers["pods"].indices["labels"].sizes == {"foo=bar": 1, "foo=biz": 1, "tier=web": 1, "zone=bar": 1}'

questions:
- id: old-bucket
  choices: [search, reverse, rerun]
- id: both
  choices: [joined, intersect, index]
