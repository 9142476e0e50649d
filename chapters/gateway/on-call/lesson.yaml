id: gateway/on-call
number: 3
minutes: 35
parts: [gateway, controller, xds]
files: [tickets.yaml]
steps:
- id: page
  view: gateway demo
  setup: [crd install, controller start]
  run:
  - incident start 11
  - client request edge
  - settled: 'gateways["demo"].behind == "client" && replies["edge"] == "error"'

- id: kick
  predict: {choices: [catches-up, stays], observed: 'gateways["demo"].behind == "" ? "catches-up" : "stays"'}
  run:
  - object delete pod/demo-2
  - settled: 'gateways["demo"].published == ["demo-3"] && gateways["demo"].accepted == ["demo-1"]'

- id: look
  view: watches EDS
  run:
  - settled: 'watches.size() == 0 && clients["default/demo"].types.EDS.watch == "orphaned"'

- id: repair
  view: gateway demo
  goal:
    reached: 'gateways["demo"].behind == "" && gateways["demo"].serving == ["bye"]'
    other: [code restart]
  run:
  - client reconnect edge
  - client request edge --until bye
  - settled: 'gateways["demo"].behind == ""'

- id: tickets
  exercise: true
  setup: [crd install, controller start]
  run:
  - incident start 1
  - {check: names-the-cause, do: incident diagnose tickets.yaml}
  - {check: repairs-it, do: incident repair tickets.yaml, hint: commands}
  - incident start 2
  - {check: names-the-cause, do: incident diagnose tickets.yaml}
  - {check: repairs-it, do: incident repair tickets.yaml, hint: commands}
  - incident start 3
  - {check: names-the-cause, do: incident diagnose tickets.yaml}
  - {check: repairs-it, do: incident repair tickets.yaml, hint: commands}
  - incident start 4
  - {check: names-the-cause, do: incident diagnose tickets.yaml}
  - {check: repairs-it, do: incident repair tickets.yaml, hint: commands}
  - incident start 5
  - {check: names-the-cause, do: incident diagnose tickets.yaml}
  - {check: repairs-it, do: incident repair tickets.yaml, hint: commands}
  - {check: repairs-it, settled: 'gateways["demo"].behind == "" && replies["edge"] == "bye"'}

questions:
- {id: restart, choices: [memory, server, client]}
- {id: alert, choices: [errors, depth, lag]}
