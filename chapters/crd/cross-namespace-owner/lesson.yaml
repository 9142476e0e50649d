id: crd/cross-namespace-owner
number: 11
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
  view: owners secret/shared/tls
  vary: {a: name, b: name, app: name}
  run:
  - crd install
  - object apply teams.yaml
  - {check: no-owner-elsewhere, never: 'objects.exists(k, objects[k].kind == "Secret" && objects[k].owners.exists(o, o.status != "found"))', hint: keep-your-own-record}
  - {check: comes-to-rest, never: 'api.writes[?"controller"].orValue(0) > 200'}
  - controller start

  # Strangers: part of a listed name, a longer name, the Secret's own namespace, and a Secret with no list.
  - each:
    - {namespace: '${a}', name: web, secret: shared/tls}
    - {namespace: '${b}-dev', name: web, secret: shared/tls}
    - {namespace: shared, name: web, secret: shared/tls}
    - {namespace: '${b}', name: web, secret: shared/private}
    run:
    - object apply user.yaml
    - &refused {check: who-may-refer, settled: '!instances["${namespace}/${name}"].applied.exists && instances["${namespace}/${name}"].conditions["Applied"].reason == "NotAllowed"', hint: the-secret-decides}
    - object delete gi/${namespace}/${name}
    - &unharmed {check: stranger-cannot-delete, settled: '"secret/${secret}" in objects && !objects["secret/${secret}"].deleting'}
    - &released {check: lets-go, settled: '!("${namespace}/${name}" in instances)'}

  # Users of three Secrets, which share names and namespaces, as the users do.
  - each:
    - {namespace: '${a}-prod', name: web, secret: shared/tls}
    - {namespace: '${b}', name: a, secret: 'shared/tls-${app}'}
    - {namespace: '${b}', name: '${app}', secret: shared/tls}
    - {namespace: '${b}', name: other, secret: 'shared/tls-${app}'}
    - {namespace: '${b}', name: far, secret: '${a}/tls'}
    - {namespace: '${a}', name: far, secret: '${a}/tls'}
    shuffle: true
    run:
    - object apply user.yaml
    - &served {check: allowed-are-served, settled: 'instances["${namespace}/${name}"].applied.exists'}
  - each: [{namespace: '${a}', name: guest, secret: shared/tls}]
    run: [object apply user.yaml, *refused]
  - object patch gi/${b}/${app} spec.message=again

  # Whatever the controller had in memory is lost. This user's round comes first, by its name.
  - each: [{namespace: '${b}', name: a, secret: 'shared/tls-${app}'}]
    run:
    - controller pause
    - object delete gi/${namespace}/${name}
    - code restart
    - controller resume
    - &kept {check: kept-while-used, settled: '"secret/${secret}" in objects && !objects["secret/${secret}"].deleting', hint: keep-your-own-record}
    - *released
  - each: [{namespace: '${a}-prod', name: web, secret: shared/tls}]
    run:
    - api fail secrets
    - object delete gi/${namespace}/${name}
    - api release
    - *kept
    - *released
    - check: secret-intact
      settled: >-
        objects["secret/shared/tls"].annotations["lab.cplab.dev/allowed-namespaces"] == "${a}-prod,${b}" &&
        has(objects["secret/shared/tls"].body.data.note)

  # A user arrives while writes of the Secret fail, and outlasts the others.
  - each: [{namespace: '${b}', name: late, secret: shared/tls}]
    run:
    - api fail secrets --times 4
    - object apply user.yaml
    - api release
    - *served
    - object delete gi/${b}/${app}
    - *kept
    - object delete gi/${b}/late
    - *released
    - &deleted {check: deleted-with-the-last, settled: '!("secret/${secret}" in objects)', hint: rounds-repeat}

  # One of two namesakes goes, then the last two users at once, and then a Secret's only user.
  - each: [{namespace: '${b}-dev', name: near, secret: '${a}/tls'}]
    run:
    - object delete gi/${a}/far
    - *kept
    - object apply user.yaml
    - *served
    - controller pause
    - object delete gi/${b}/far gi/${b}-dev/near
    - controller resume
    - *released
    - *deleted
  - each: [{namespace: '${b}', name: other, secret: 'shared/tls-${app}'}]
    run:
    # A user that has been deleted, but lingers, no longer counts.
    - object apply lingering.yaml
    - object delete gi/${b}/slow
    - *kept
    - object delete gi/${b}/other
    - *released
    - *deleted
    - object patch gi/${b}/slow metadata.finalizers=null

  # A namespace is taken off the list. Its user goes, and leaves no trace for when it is put back.
  - each: [{namespace: '${a}', name: revoked, secret: shared/private}]
    run:
    - {each: [{list: '${a}'}], run: [object apply list.yaml]}
    - object apply user.yaml
    - *served
    - {each: [{list: '${b}'}], run: [object apply list.yaml]}
    - object delete gi/${namespace}/${name}
    - *unharmed
    - *released
  # Two more lose their access, and stay. Only one of them has had a round since.
  - {each: [{list: '${a},${a}-prod,${b},${b}-dev'}], run: [object apply list.yaml]}
  - each: [{namespace: '${a}-prod', name: told}, {namespace: '${b}-dev', name: untold}, {namespace: '${b}', name: last}]
    run:
    - each: [{secret: shared/private}]
      run: [object apply user.yaml, *served]
  - {each: [{list: '${a},${b}'}], run: [object apply list.yaml]}
  - each: [{namespace: '${a}-prod', name: told, secret: shared/private}]
    run:
    - object patch gi/${namespace}/${name} spec.message=again
    - {check: who-may-refer, settled: 'instances["${namespace}/${name}"].conditions["Applied"].reason == "NotAllowed"', hint: the-secret-decides}
  - each: [{secret: shared/private}]
    run:
    - object delete gi/${b}/last
    - *deleted
  - object delete gi/${a}-prod/told gi/${b}-dev/untold

questions:
- id: same-namespace
  choices: [last, first, never]
- id: grant
  choices: [faster, schema, deputy]
