id: crd/versions
number: 16
minutes: 40
parts: [conversion]
files: [crd.yaml, convert.go]
waive: [handles-errors, keeps-the-rest]
steps:
- id: rules
  view: writes 2
  setup: &demo
  - object apply rules.yaml
  - object create gi/demo spec.replicas=2 spec.minReady=1 spec.zone=east spec.message=hello
  predict: {choices: [accepted, refused], observed: '"plain" in instances ? "accepted" : "refused"'}
  run:
  - try: object patch gi/demo spec.replicas=0
  - settled: 'api.last.status == 422'
  - try: object create gi/plain spec.replicas=1
  - settled: 'api.last.status == 422 && api.last.refusal.contains("no such key")'

- id: immutable
  view: writes 3 zone gatewayinstances
  fresh: starter
  setup: *demo
  goal:
    reached: 'objects["gatewayinstance/demo"].generation > 1 && objects["gatewayinstance/demo"].body.spec.zone != "east"'
    other:
    - object replace gi/demo spec.replicas=1 spec.minReady=1
    - object patch gi/demo spec.zone=north
  run:
  - try: object patch gi/demo spec.zone=west
  - settled: 'api.last.status == 422'
  - object patch gi/demo spec.zone=null
  - object patch gi/demo spec.zone=west
  - settled: 'objects["gatewayinstance/demo"].body.spec.zone == "west"'

- id: rename
  view: versions
  predict:
    choices: [body, message, neither]
    observed: 'cel.bind(spec, versions.objects["demo"].reads["v1"].spec, has(spec.body) ? "body" : has(spec.message) ? "message" : "neither")'
  run:
  - object apply add-v1.yaml
  - settled: 'versions.objects["demo"].reads["v1"].spec == {"replicas": dyn(2), "minReady": dyn(1), "zone": dyn("west")}'

- id: webhook
  run:
  - conversion connect
  - settled: 'versions.objects["demo"].reads["v1"].spec.body == "hello" && versions.objects["demo"].storedAs == "v1alpha1"'

- id: bypass
  predict: {choices: [refused, stored], observed: 'api.last.status == 200 ? "stored" : "refused"'}
  run:
  - try: object patch gi/demo spec.minReady=3 --version v1
  - settled: 'versions.objects["demo"].reads["v1alpha1"].spec.minReady == 3'

- id: stored
  setup: [object patch gi/demo spec.minReady=1 --version v1]
  predict: {choices: [accepted, refused], observed: 'api.last.status == 200 ? "accepted" : "refused"'}
  run:
  - object apply store-v1.yaml
  - try: object apply only-v1.yaml
  - settled: 'api.last.refusal.contains("storedVersions") && versions.storedVersions == ["v1alpha1", "v1"] && versions.objects["demo"].storedAs == "v1alpha1"'

- id: lose
  setup: [object patch gi/demo spec.contentType=text/html --version v1]
  goal:
    reached: >-
      has(versions.objects["demo"].before["v1"].spec.contentType) && !has(versions.objects["demo"].reads["v1"].spec.contentType) &&
      !("spec.contentType" in api.recent[api.recent.size() - 1].fields)
    other: [object patch gi/demo spec.message=hi --version v1alpha1]
  run:
  - settled: 'versions.objects["demo"].reads["v1"].spec.contentType == "text/html"'
  - object patch gi/demo metadata.labels.team=red --version v1alpha1
  - settled: '!has(versions.objects["demo"].reads["v1"].spec.contentType) && versions.objects["demo"].storedAs == "v1"'

- id: retire
  run:
  - object patch gi/demo metadata.labels.rewritten=v1
  - object patch crd/gatewayinstances.lab.cplab.dev status.storedVersions=[v1] --status
  - object apply only-v1.yaml
  - settled: 'versions.served == ["v1"] && versions.objects["demo"].reads["v1"].spec.body == "hello"'

- id: fix
  exercise: true
  vary: {team: name, app: name, zone: name, word: name}
  run:
  - object apply rules.yaml
  - object create namespace/${team}
  - object create gi/old spec.replicas=3 spec.minReady=2 spec.zone=${zone} spec.message=${word}
  - conversion connect
  - {check: installs, do: object apply crd.yaml}
  - {check: stores-v1, settled: 'versions.storage == "v1" && "v1" in versions.served && "v1alpha1" in versions.served'}
  - each: [{key: old, same: '"replicas": dyn(3), "minReady": dyn(2), "zone": dyn("${zone}")', text: '${word}'}]
    run:
    - &converts
      check: converts
      settled: >-
        versions.objects["${key}"].reads["v1"].spec == {${same}, "body": dyn(${text:json})} &&
        versions.objects["${key}"].reads["v1alpha1"].spec == {${same}, "message": dyn(${text:json})}

  - each: [{version: v1alpha1, field: message}, {version: v1, field: body}]
    run:
    # What is valid can be written, and reads the same in both versions.
    - each:
      - {key: 'full-${version}', set: 'spec.replicas=3 spec.minReady=3 spec.zone=${zone}', same: '"replicas": dyn(3), "minReady": dyn(3), "zone": dyn("${zone}")', text: '${word} 你好'}
      - {key: 'zero-${version}', set: spec.replicas=0 spec.minReady=0, same: '"replicas": dyn(0), "minReady": dyn(0)', text: ''}
      - {key: '${team}/${app}-${version}', set: spec.replicas=1, same: '"replicas": dyn(1)', text: '${app}'}
      run:
      - try: object create gi/${key} ${set} --version ${version}
      - &accepted {check: valid-accepted, settled: 'api.last.status < 300 && api.last.warnings == []', hint: absent}
      - {check: converts, settled: '!has(versions.objects["${key}"].reads["v1"].spec.body) && !has(versions.objects["${key}"].reads["v1alpha1"].spec.message)'}
      - try: object patch gi/${key} 'spec.${field}=${text:json}' --version ${version}
      - *accepted
      - *converts
    - each: [spec.minReady=1, spec.replicas=2, spec.minReady=null, spec.minReady=2]
      run:
      - try: object patch gi/full-${version} ${it} --version ${version}
      - *accepted

    - each:
      - create gi/bad spec.replicas=0 spec.minReady=1
      - patch gi/full-${version} spec.replicas=1
      - patch gi/full-${version} spec.minReady=3
      run:
      - try: object ${it} --version ${version}
      - {check: min-ready, settled: 'api.last.status == 422', hint: where-rules-go}
      - &explained {check: explained, settled: '!api.last.refusal.contains("failed rule")'}

    - each:
      - gi/full-${version} spec.zone=${zone}-2
      - gi/full-${version} spec.zone=null
      - gi/zero-${version} spec.zone=${zone}
      run:
      - try: object patch ${it} --version ${version}
      - {check: zone-fixed, settled: 'api.last.status == 422', hint: where-rules-go}
      - *explained

    - each: ['', 'spec.zone=${zone}', spec.replicas=-1, spec.replicas=4, spec.replicas=1 spec.minReady=-1, 'spec.replicas=1 spec.${field}=7']
      run:
      - try: object create gi/bad ${it} --version ${version}
      - {check: schema-kept, settled: 'api.last.status == 422'}

  # An old client edits an object that has what only v1 can say.
  - try: object patch gi/old metadata.labels.team=${team} metadata.annotations.${app}=${word} --version v1
  - *accepted
  - each:
    - {key: '${team}/${app}-v1', labels: '{}', annotations: '{}'}
    - {key: old, labels: '{"team": "${team}"}', annotations: '{"${app}": "${word}"}'}
    run:
    - each:
      - {type: 'text/${word}; charset="utf-8"', text: first, replicas: 2}
      - {type: '', text: second, replicas: 3}
      run:
      - try: object patch gi/${key} 'spec.contentType=${type:json}' --version v1
      - *accepted
      - check: carried
        hint: somewhere-to-put-it
        settled: >-
          cel.bind(o, versions.objects["${key}"],
          o.reads["v1alpha1"].annotations != o.before["v1alpha1"].annotations || o.reads["v1alpha1"].labels != o.before["v1alpha1"].labels)
      - {check: round-trips, do: 'object patch gi/${key} spec.message=${text} spec.replicas=${replicas} --version v1alpha1'}
      - check: round-trips
        hint: there-and-back
        settled: 'versions.objects["${key}"].reads["v1"].spec.contentType == ${type:json}'
      - check: old-edits-stand
        settled: 'versions.objects["${key}"].reads["v1"].spec.body == "${text}" && versions.objects["${key}"].reads["v1"].spec.replicas == ${replicas}'
      - &metadata
        check: metadata-kept
        hint: there-and-back
        settled: >-
          versions.objects["${key}"].reads["v1"].annotations == ${annotations} && versions.objects["${key}"].reads["v1"].labels == ${labels} &&
          ${annotations}.all(a, a in versions.objects["${key}"].reads["v1alpha1"].annotations) &&
          ${labels}.all(l, l in versions.objects["${key}"].reads["v1alpha1"].labels)
    - {check: round-trips, do: 'object patch gi/${key} spec.message=null --version v1alpha1'}
    - {check: old-edits-stand, settled: '!has(versions.objects["${key}"].reads["v1"].spec.body)'}
    - {check: round-trips, do: 'object patch gi/${key} spec.contentType=null --version v1'}
    - {check: round-trips, do: 'object patch gi/${key} spec.message=last --version v1alpha1'}
    - {check: round-trips, settled: '!has(versions.objects["${key}"].reads["v1"].spec.contentType)', hint: there-and-back}
    - *metadata

questions:
- {id: controller, choices: [fails, converts, misses]}
- {id: removed, choices: [rewrite, wait, unserve]}
- {id: down, choices: [writes, nothing, both]}
