id: index/scan-or-lookup
number: 5
minutes: 15
parts: [informer]
files: [owner.go]
waive: [handles-errors] # the answer makes no request
steps:
- id: scan
  view: index visited
  run:
  - controller start
  - pod create web
  - pod create db
  - pod create web --count 2 --owner web
  - pod create db --count 3 --owner db
  - index read web
  - settled: 'informers["pods"].read.result == ["web-1", "web-2"] && informers["pods"].read.visited == 7'

- id: measure
  view: lookups
  predict:
    choices: [hundred, double, same]
    observed: >-
      cel.bind(visits, lookups.filter(l, l.method == "index").map(l, l.visited),
      visits[2] == visits[0] ? "same" : visits[2] < 10 * visits[0] ? "double" : "hundred")
  run:
  - index measure
  - settled: 'lookups.size() == 9 && lookups.all(l, l.right && l.visited == (l.method == "index" ? 10 : l.objects))'

- id: fix
  exercise: true
  vary: {team: name, app: name, db: name, idle: name, shared: name, count: 11..14}
  run:
  - controller start
  - pod create web
  - pod create web --count 2 --owner web
  - pod create ${team}/${app}
  - pod create ${team}/${db}
  - pod create ${team}/${idle}
  - pod create ${team}/web
  - pod create ${team}/${db} --count ${count} --owner ${db}
  - each: [{namespace: default, owner: web}, {namespace: '${team}', owner: '${db}'}, {namespace: '${team}', owner: web}]
    run:
    - index read ${namespace}/${owner}
    - check: right-pods
      settled: &owned >-
        informers["pods"].read.error == "" && informers["pods"].read.result == objects.filter(k, objects[k].kind == "Pod" &&
        objects[k].namespace == "${namespace}" && objects[k].owners.exists(o, o.name == "${owner}")).map(k, objects[k].name).sort()
  - pod create ${team}/${shared} --owner ${app},${db},${idle}
  - each: [{namespace: '${team}', owner: '${app}'}, {namespace: '${team}', owner: '${db}'}, {namespace: '${team}', owner: '${idle}'}]
    run:
    - index read ${namespace}/${owner}
    - {check: every-owner, settled: *owned}
  - each: [{namespace: '${team}', owner: '${app}'}, {namespace: '${team}', owner: '${db}'}]
    run:
    - index read ${namespace}/${owner},terminating
    - {check: same-pods, settled: *owned}
  - pod delete ${team}/${shared}
  - each: [{namespace: '${team}', owner: '${app}'}]
    run:
    - index read ${namespace}/${owner}
    - {check: right-pods, settled: *owned}
  - index read web,unindexed
  - {check: reports-errors, settled: 'informers["pods"].read.error != "" || informers["pods"].read.result == ["web-1", "web-2"]'}
  - index measure --objects 1000,10000
  - {check: right-at-scale, settled: 'lookups.all(l, l.right)'}
  - {check: few-visited, settled: 'lookups.all(l, l.method != "code" || l.visited <= 30)', hint: two-parts}
  - index read ${team}/${app}
  - {check: no-scan-for-none, settled: 'informers["pods"].read.visited <= 3'}

questions:
- id: no-gain
  choices: [node, phase, owner]
- id: cost
  choices: [write, read, server]
