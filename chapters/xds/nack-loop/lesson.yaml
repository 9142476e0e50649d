id: xds/nack-loop
number: 14
minutes: 25
parts: [xds]
files: [rollback.go]
steps:
- id: serve
  view: sync old
  setup: [backend start blue green]
  run:
  - xds publish edge-a shop.yaml blue.yaml --version v1
  - client start old --node edge-a
  - client request old --until blue
  - settled: 'clients["edge-a"].types.all(t, clients["edge-a"].types[t].acked == "v1")'

- id: reject
  predict:
    choices: [waits, closes, resends]
    observed: '"old" in disconnected ? "closes" : clients["edge-a"].types.CDS.looping ? "resends" : "waits"'
  run:
  - xds publish edge-a shop-maglev.yaml blue.yaml --version v2
  - client request old
  - settled: 'publishes[1].error == "" && replies["old"] == "blue"'
  - settled: 'cel.bind(t, clients["edge-a"].types, t.CDS.looping && t.CDS.claimed == "v1" && t.CDS.sent == "v2" && t.EDS.acked == "v2")'

- id: newcomer
  view: sync new
  predict: {choices: [blue, error], observed: 'replies["new"]'}
  run:
  - client start new --node edge-a
  - client request new
  - settled: 'replies["new"] == "error" && size(clients["edge-a"].types.CDS.holds) == 0'

- id: roll-back
  view: sync old
  goal:
    reached: 'size(streams) > 0 && streams.all(s, !s.stale && s.types.CDS.parked && !(s.types.CDS.acked in ["", "v1", "v2"]))'
    other:
    - xds publish edge-a shop.yaml green.yaml --version mine
  run:
  - xds publish edge-a shop.yaml blue.yaml --version v3
  - client request new --until blue
  - settled: 'streams.all(s, !s.stale && s.types.CDS.parked && s.types.CDS.acked == "v3")'

- id: fix
  exercise: true
  view: sync
  vary: {key: name, other: name, app: name, v: name}
  # A fixed order of types puts two ACKs of a bad snapshot before the NACK of its Listeners.
  setup: [xds restart --ads --ordered, backend start blue green]
  run:
  - each: [{n: '1'}]
    run:
    - xds publish ${key} site.yaml routes.yaml blue.yaml --version ${v}-1
    - client start ${key} --subscriber
  - each: [{n: '2'}]
    run:
    - xds publish ${key} site.yaml routes.yaml green.yaml --version ${v}-2
    - check: good-snapshots-stay
      settled: '!clients["${key}"].stale && clients["${key}"].types.EDS.holds["orders"].targets == ["green"] && size(publishes[1].after) == 4'
  - each: [{n: '3'}]
    run:
    - xds publish ${other} site.yaml routes.yaml blue.yaml --version ${v}-3
  - {check: errors-returned, try: 'xds publish ${key} address.yaml --version unknown-type'}
  - {check: errors-returned, settled: 'command.error != ""'}

  # Each changes the good Listener and Cluster too, which the client applies.
  - each:
    - {n: '4', files: routes.yaml admin.yaml blue.yaml}
    - {n: '5', files: routes.yaml admin.yaml blue.yaml}
    - {n: '6', files: no-domain.yaml blue.yaml}
    - {n: '7', files: routes.yaml bad-tls.yaml blue.yaml}
    - {n: '8', files: no-domain.yaml admin.yaml blue.yaml}
    - {n: '80', files: routes.yaml bad-endpoints.yaml}
    run:
    - xds publish ${key} site.yaml ${files} --version ${v}-${n}
    - {check: only-what-was-published, hint: history, settled: '!events.exists(e, e.summary.contains("OnReply: ") && e.summary.contains("unknown resource type"))'}
    - {check: loop-ends, hint: what-ends-it, settled: 'clients["${key}"].types.all(t, !clients["${key}"].types[t].looping)'}
    - check: back-to-last-good
      hint: history
      settled: 'publishes[1].after.all(t, snapshots["${key}"].types[t].digest == publishes[1].after[t].digest)'
    - {check: client-restored, hint: new-version, settled: '!clients["${key}"].stale'}
  - check: other-keys-stay
    hint: history
    settled: 'snapshots["${other}"].types.LDS.version == publishes[2].after.LDS.version && snapshots["${other}"].types.LDS.digest == publishes[2].after.LDS.digest'

  - each: [{n: '9'}]
    run:
    # The NACK of one version arrives after another, with a like name, has replaced it.
    - each: [{bad: '30', good: '300'}, {bad: '400', good: '40'}, {bad: '9', good: '10'}]
      run:
      - xds hold ${key} requests
      - xds publish ${key} site.yaml routes.yaml green.yaml admin.yaml --version ${v}-${bad}
      - xds publish ${key} site.yaml routes.yaml blue.yaml --version ${v}-${good}
      - xds release ${key}
      - check: late-nack-ignored
        hint: which-version
        settled: '!clients["${key}"].stale && clients["${key}"].types.EDS.holds["orders"].targets == ["blue"] && snapshots["${key}"].types.LDS.version == publishes[size(publishes) - 1].after.LDS.version'

    # The client is never sent most of these, unless a rollback offers it.
    - xds hold ${key} requests
    - each: ['11', '12', '13', '14', '15', '16', '17', '18']
      run:
      - xds publish ${key} site.yaml routes.yaml green.yaml admin.yaml --version ${v}-${it}
    - xds release ${key}
    - check: two-bad-in-a-row
      hint: history
      settled: '!clients["${key}"].stale && clients["${key}"].types.LDS.parked && clients["${key}"].types.EDS.holds["orders"].targets == ["blue"]'

    - xds publish ${app} site.yaml routes.yaml blue.yaml admin.yaml --version ${v}-19
    - {check: nothing-to-go-back-to, do: 'client start ${app} --subscriber'}
    - check: nothing-to-go-back-to
      settled: '"admin" in snapshots["${app}"].types.LDS.resources && events.exists(e, e.seq > publishes[size(publishes) - 1].seq && e.summary.contains("OnReply: "))'
    - xds publish ${app} site.yaml routes.yaml green.yaml --version ${v}-20
    - {check: good-snapshots-stay, settled: '!clients["${app}"].stale && clients["${app}"].types.EDS.holds["orders"].targets == ["green"]'}

    # No client asks for the Secret, so an answer that waits for an ACK of each type may go back to 20.
    - xds publish ${app} site.yaml routes.yaml blue.yaml secret.yaml --version ${v}-21
    - xds publish ${app} site.yaml routes.yaml green.yaml admin.yaml --version ${v}-22
    - check: all-types-return
      hint: new-version
      settled: >-
        [2, 3].exists(back, cel.bind(good, publishes[size(publishes) - back].after,
        good.all(t, snapshots["${app}"].types[?t].?digest.orValue("") == good[t].digest)))

    # A good snapshot need not have every type.
    - xds publish ${app} clusters.yaml blue.yaml --version ${v}-23
    - xds publish ${app} clusters.yaml green.yaml admin.yaml --version ${v}-24
    - check: few-types-return
      hint: history
      settled: >-
        cel.bind(held, snapshots["${app}"].types, held[?"LDS"].?count.orValue(0) == 0 &&
        held.EDS.digest == publishes[size(publishes) - 2].after.EDS.digest)

questions:
- id: version-info
  choices: [rejected, empty, accepted]
- id: shared-key
  choices: [everyone, that-one, nobody]
