id: crd/cross-namespace-owner
number: 9
minutes: 30
parts: [controller]
files: [sharing.go]
steps:
- id: string
  view: owners secret/shared/tls
  setup: [crd install]
  predict: {choices: [refused, deleted], observed: '"secret/shared/tls" in objects ? "refused" : "deleted"'}
  run:
  - object apply shared.yaml red.yaml
  - object delete secret/shared/tls
  - settled: '!("secret/shared/tls" in objects) && objects["gatewayinstance/red/web"].annotations["lab.cplab.dev/certificate"] == "shared/tls"'

- id: owner
  predict:
    choices: [accepted, rejected]
    observed: 'events.exists(e, e.actor == "controller" && e.type == "secrets" && e.kind == "update" && !e.failed) ? "accepted" : "rejected"'
  run:
  - object apply shared.yaml
  - controller start
  - settled: 'events.exists(e, e.actor == "controller" && e.type == "secrets" && e.kind == "update" && e.status == 200)'
  # A whole cluster may have collected it by now.
  - settled: '!("secret/shared/tls" in objects) || objects["secret/shared/tls"].owners[0].status == "elsewhere"'

- id: collected
  needs: local
  run:
  - object get gi/red/web
  - eventually: '!("secret/shared/tls" in objects)'
  - settled: '!objects["gatewayinstance/red/web"].deleting && !events.exists(e, e.actor == "controller" && e.kind == "delete")'

- id: policy
  fresh: reference
  setup: [crd install, controller start]
  run:
  - object apply shared.yaml red.yaml blue.yaml guest.yaml
  - settled: 'instances["red/web"].applied.exists && instances["blue/web"].applied.exists'
  - settled: '!instances["guest/web"].applied.exists && instances["guest/web"].conditions["Applied"].reason == "NotAllowed"'
  - settled: 'objects["secret/shared/tls"].owners.size() == 0'

- id: fix
  exercise: true
  run:
  - crd install
  - object apply shared.yaml
  - {check: no-owner-elsewhere, never: 'objects["secret/shared/tls"].owners.exists(o, o.status != "found")', hint: keep-your-own-record}
  - {check: comes-to-rest, never: 'api.writes[?"controller"].orValue(0) > 80'}
  - controller start
  - object apply guest.yaml
  - {check: who-may-refer, settled: '!instances["guest/web"].applied.exists', hint: the-secret-decides}
  - object delete gi/guest/web
  - {check: stranger-cannot-delete, settled: '"secret/shared/tls" in objects'}

  - object apply red.yaml blue.yaml guest.yaml
  - {check: allowed-are-served, settled: 'instances["red/web"].applied.exists && instances["blue/web"].applied.exists'}
  - object patch gi/red/web spec.message=again

  # Whatever the controller had in memory is lost.
  - controller pause
  - object delete gi/blue/web
  - code restart
  - controller resume
  - {check: kept-while-used, settled: '"secret/shared/tls" in objects', hint: keep-your-own-record}
  - {check: lets-go, settled: '!("blue/web" in instances)'}

  - object delete gi/red/web
  - {check: lets-go, settled: '!("red/web" in instances)'}
  - {check: deleted-with-the-last, settled: '!("secret/shared/tls" in objects)', hint: rounds-repeat}

questions:
- id: same-namespace
  choices: [first, last, never]
- id: grant
  choices: [faster, schema, deputy]
