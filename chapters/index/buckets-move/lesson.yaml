id: index/buckets-move
number: 4
minutes: 20
core: true
parts: [informer]
files: [index.go]
waive: [handles-errors] # the answer makes no request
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
  setup: [pod label one tier-]
  goal:
    reached: >-
      cel.bind(pods, informers["pods"], pods.entries.exists(k,
      pods.entries[k].store.labels[?"foo"].orValue("") == "bar" && !(k in pods.indices["labels"].buckets[?"foo=bar"].orValue([]))))
    other: [pod create new foo=bar zone=east]
  run:
  - pod label one tier=web
  - index query labels foo=bar
  - settled: 'command.output.contains("= []") && informers["pods"].indices["labels"].buckets["foo=bar,tier=web"] == ["default/one"]'

- id: fix
  exercise: true
  vary: {team: name, app: name, label: name, value: name, other: name}
  run:
  - controller start
  - pod create one foo=bar tier=web
  - pod create two foo=bar
  - pod create tre
  - &every-label
    check: one-bucket-per-label
    hint: one-string-each
    settled: >-
      cel.bind(pods, informers["pods"], pods.entries.all(k, pods.entries[k].server.labels.all(l,
      k in pods.indices["labels"].buckets[?(l + "=" + pods.entries[k].server.labels[l])].orValue([]))))
  - &nothing-else
    check: no-other-buckets
    settled: >-
      cel.bind(pods, informers["pods"], pods.indices["labels"].buckets.all(b, pods.indices["labels"].buckets[b].all(k,
      pods.entries[k].server.labels.exists(l, l + "=" + pods.entries[k].server.labels[l] == b))))
  - pod create ${team}/${app} ${label}=${value}
  - pod annotate ${team}/${app} ${other}=${value}
  - each:
    - {labels: '${label}='}
    - {labels: '${label}-'}
    - {labels: '${label}=${other} ${label}2=${other} ${other}=${other}'}
    - {labels: 'app.kubernetes.io/name=${app} ${team}.example/Name=V1.${value}_x'}
    - {labels: 'a=1 b=2 c=3 d=4 e=5 f=6 g=7 h=8 i=9 j=10 foo=bar'}
    shuffle: true
    run:
    - pod label ${team}/${app} ${labels}
    - *every-label
    - *nothing-else
  - object patch pod/${team}/${app} 'metadata.finalizers=[lab.cplab.dev/hold]'
  - pod delete ${team}/${app}
  - *every-label
  - object patch pod/${team}/${app} metadata.finalizers=null
  - pod label one foo=biz
  - *every-label
  - *nothing-else

questions:
- id: old-bucket
  choices: [search, reverse, rerun]
- id: both
  choices: [joined, intersect, index]
