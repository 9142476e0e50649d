id: index/first-index
number: 3
minutes: 15
core: true
parts: [informer]
files: [index.go]
waive: [handles-errors] # the answer makes no request
offLimits: [informerhost.ByLabel]
steps:
- id: values
  view: index testmodes
  predict:
    choices: [three, two, one]
    observed: '["one", "two", "three"][informers["pods"].indices["testmodes"].sizes.size() - 1]'
  run:
  - controller start
  - pod create one foo=bar
  - pod create two foo=bar
  - pod create tre foo=biz
  - index values testmodes
  - settled: 'command.output.contains("[\"bar\" \"biz\"]")'

- id: lookup
  run:
  - index query testmodes bar
  - settled: 'command.output.contains("[default/one default/two]")'

- id: unlabelled
  predict:
    choices: [nowhere, panic, empty]
    observed: 'code.crash != "" ? "panic" : "" in informers["pods"].indices["testmodes"].sizes ? "empty" : "nowhere"'
  goal:
    reached: >-
      cel.bind(pods, informers["pods"],
      pods.indices["testmodes"].buckets[""].exists(k, !("foo" in pods.entries[k].store.labels)))
    other: [pod label one foo-]
  run:
  - pod create for
  - index values testmodes
  - settled: 'informers["pods"].indices["testmodes"].buckets[""] == ["default/for"]'

- id: fix
  exercise: true
  vary: {team: name, pod: name, mode: name, other: name}
  run:
  - controller start
  - pod create one foo=bar
  - pod create two foo=bar
  - pod create tre foo=biz tier=web
  - {check: filed-by-value, settled: 'informers["pods"].indices["testmodes"].sizes == {"bar": 2, "biz": 1}'}
  - pod create for
  - pod create fiv tier=web
  - {check: unlabelled-left-out, settled: 'informers["pods"].indices["testmodes"].sizes == {"bar": 2, "biz": 1}', hint: how-many-values}
  - pod create six foo=
  - {check: empty-is-a-value, settled: 'informers["pods"].indices["testmodes"].buckets[""] == ["default/six"]'}

  # One Pod of a drawn name, in a drawn namespace, goes through each case.
  - pod create ${team}/${pod} ${other}=${mode} Foo=${mode} ${other}.example/foo=${mode}
  - pod annotate ${team}/${pod} foo=${other}
  - each: ['${mode}', 'Bar', '${mode}.${other}_${team}-0']
    shuffle: true
    run:
    - pod label ${team}/${pod} foo=${it}
    - {check: any-pod, settled: 'informers["pods"].indices["testmodes"].buckets[${it:json}] == ["${team}/${pod}"]'}
    - {check: any-pod, settled: 'informers["pods"].indices["testmodes"].sizes == {"bar": 2, "biz": 1, "": 1, ${it:json}: 1}'}
    - pod label ${team}/${pod} foo- foo${other}=${it}
    - {check: any-pod, settled: 'informers["pods"].indices["testmodes"].sizes == {"bar": 2, "biz": 1, "": 1}'}
  - pod label ${team}/${pod} foo=${mode}
  - pod label ${team}/${pod} foo=
  - {check: any-pod, settled: 'sets.equivalent(informers["pods"].indices["testmodes"].buckets[""], ["default/six", "${team}/${pod}"])'}
  - object patch pod/${team}/${pod} 'metadata.finalizers=[lab.cplab.dev/hold]'
  - pod delete ${team}/${pod}
  - {check: any-pod, settled: '"${team}/${pod}" in informers["pods"].indices["testmodes"].buckets[""]'}
  - object patch pod/${team}/${pod} metadata.finalizers=null
  - {check: any-pod, settled: 'informers["pods"].indices["testmodes"].sizes == {"bar": 2, "biz": 1, "": 1}'}

questions:
- id: contents
  choices: [copies, keys, pointers]
- id: when
  choices: [relist, query, timer]
