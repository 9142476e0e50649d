id: index/scan-or-lookup
number: 5
minutes: 15
parts: [informer]
files: [owner.go]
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
  run:
  - controller start
  - pod create web
  - pod create db
  - pod create web --count 2 --owner web
  - pod create db-1 --owner db
  - index read web
  - {check: right-pods, settled: 'informers["pods"].read.result == ["web-1", "web-2"]'}
  - pod create shared --owner db,web
  - index read web
  - {check: every-owner, settled: 'informers["pods"].read.result == ["shared", "web-1", "web-2"]'}
  - index measure --objects 1000
  - {check: few-visited, settled: 'lookups.all(l, l.method != "code" || l.visited <= 30)', hint: two-parts}
  - index measure
  - {check: few-visited, settled: 'lookups.all(l, l.method != "code" || l.visited <= 30)', hint: two-parts}
  - {check: right-at-scale, settled: 'lookups.all(l, l.right)'}

questions:
- id: no-gain
  choices: [node, phase, owner]
- id: cost
  choices: [write, read, server]
