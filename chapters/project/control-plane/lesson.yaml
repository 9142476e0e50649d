id: project/control-plane
number: 2
minutes: 240
core: true
project: true
parts: [xds]
files: [main.go]
steps:
- id: tour
  fresh: reference
  view: program
  setup: [backend start blue green]
  run:
  - program put blue.yaml services.yaml
  - code start
  - client start app
  - client request app --until blue
  - eventually: 'program.log.exists(l, l.contains("ACK node=app type=ClusterLoadAssignment"))'

- id: move
  view: sync app
  predict:
    choices: [nothing, endpoints, everything]
    observed: 'cel.bind(t, clients["app"].types, t.EDS.responses == 1 ? "nothing" : t.LDS.sent == t.EDS.sent ? "everything" : "endpoints")'
  goal:
    reached: 'streams.exists(s, s.types[?"EDS"].?holds[?"shop"].?targets.orValue([]) == ["green"])'
    other: [code stop, program put green.yaml services.yaml, code start, client request app --until green]
  run:
  - program put green.yaml services.yaml
  - client request app --until green
  - settled: 'cel.bind(t, clients["app"].types, t.LDS.responses == 1 && t.EDS.acked != t.LDS.acked)'

- id: undo
  view: messages app CDS + sync app
  run:
  - program put maglev.yaml services.yaml
  - eventually: 'cel.bind(t, clients["app"].types, t.CDS.nacks > 0 && !t.CDS.rejecting && t.EDS.holds["shop"].targets == ["green"])'
  - client request app --until green

- id: envoy
  needs: envoy
  view: sync edge
  run:
  - client start edge --envoy --node-cluster default
  - client request edge --until green
  - settled: 'size(clients["edge"].warming) == 0'

- id: serve
  exercise: true
  view: program
  hints: [three-layers, serve-code]
  reference: [main.go, group.go, publish.go]
  vary: {one: name, two: name}
  run:
  - program put none.yaml services.yaml
  - code start
  - {check: listens, eventually: program.listening}
  - each: [{node: '${one}'}, {node: '${two}'}]
    run:
    - client start ${node} --subscriber
    - {check: answers, eventually: '["CDS", "LDS"].all(t, clients["${node}"].types[t].acked != "")'}
  - {check: stops, do: code terminate}
  - {check: stops, settled: 'program.exitCode == 0'}
  - {check: cannot-listen, do: 'code run -- -listen 127.0.0.1:99999'}
  - {check: cannot-listen, settled: 'program.exitCode == 1'}

- id: build
  exercise: true
  points: 2
  hints: [from-yaml, oneofs, manager-code]
  reference: [main.go, group.go, publish.go, services.go, resources.go]
  vary: {a: name, b: name, c: name, port: 1024..65535}
  setup: &backends [backend start blue green red spare]
  run:
  - program put four.yaml services.yaml
  - code start
  - client start edge --subscriber --node-cluster default
  - check: clusters
    eventually: >-
      clients["edge"].types.CDS.holds.transformMap(name, c, c.policy) ==
      {"${a}": "ROUND_ROBIN", "${a}-2": "RANDOM", "${b}": "MAGLEV", "${c}": "ROUND_ROBIN"} &&
      clients["edge"].types.CDS.holds.all(name, c, c.targets == [name])
  - check: endpoints
    eventually: >-
      clients["edge"].types.EDS.holds.transformMap(name, e, e.targets.sort()) ==
      {"${a}": ["blue"], "${a}-2": ["127.0.0.2:${port}", "[::1]:${port}"], "${b}": [], "${c}": ["green", "red"]}
  - check: listeners
    eventually: >-
      clients["edge"].types.LDS.holds.transformMap(name, l, l.address) == {"${a}/envoy": "127.0.0.1:0", "${a}-2/envoy": "0.0.0.0:0"} &&
      !clients["edge"].types.LDS.rejecting
  - each: ['${a}', '${a}-2']
    run:
    - check: routes
      eventually: >-
        clients["edge"].types.LDS.holds["${it}/envoy"].targets == ["${it}"] &&
        clients["edge"].types.RDS.holds["${it}"].routes.exists(r, "*" in r.domains && r.match in ["/", ""] && "${it}" in r.weights)
  - client start app-${a} --target ${a}
  - client start app-${c} --target ${c}
  - each: [{name: '${a}', to: blue}, {name: '${c}', to: green}, {name: '${c}', to: red}]
    run:
    - {check: requests, repeat: 'client request app-${name} --count 1 --path /${b}/Get', eventually: 'replies["app-${name}"] == "${to}"'}

- id: follow
  exercise: true
  points: 2
  hints: [read-by-name, versions-code]
  reference: [main.go, group.go, publish.go, services.go, resources.go, follow.go]
  vary: &names {a: name, b: name, c: name, d: name, team: name}
  setup: *backends
  run:
  - each: &plain [{to: blue, policy: ROUND_ROBIN, more: ''}]
    run:
    - &put program put site.yaml services.yaml
    - code start
    - &edge client start edge --subscriber --node-cluster default
    - &app client start app --target ${a}
    - check: followed
      eventually: &served >-
        cel.bind(t, clients["edge"].types, t.EDS.holds["${a}"].targets == ["${to}"] && t.CDS.holds.map(n, n).sort() == ["${a}", "${b}"].sort() &&
        t.LDS.holds.map(n, n) == ["${a}/envoy"] && "${a}" in t.RDS.holds && t.CDS.holds["${b}"].policy == "${policy}" &&
        ["LDS", "CDS"].all(x, t[x].acked == t[x].sent && !t[x].rejecting) && size(clients["edge"].warming) == 0)
    - each: [{file: site.yaml, to: green}, {file: reordered.yaml, to: blue}, {file: site.yaml, to: green}]
      run:
      - program put ${file} services.yaml
      - {check: followed, eventually: *served}
      - {check: followed, repeat: client request app --count 1, eventually: 'replies["app"] == "${to}"'}
    - each: [{type: LDS}, {type: RDS}, {type: CDS}]
      run:
      - check: only-what-changed
        settled: 'size(events.filter(e, e.kind == "response" && e.type == "${type}" && size(e.names) > 0).map(e, e.version).distinct()) == 1'
    - each: [{more: '- {name: ${c}, endpoints: []}'}]
      run:
      - *put
      - {check: added-and-removed, eventually: '"${c}" in clients["edge"].types.CDS.holds && "${c}" in clients["edge"].types.EDS.holds'}
    - each: [{more: '- {name: ${c}, endpoints: [], listen: "127.0.0.1:0"}'}]
      run:
      - *put
      - {check: added-and-removed, eventually: '"${c}/envoy" in clients["edge"].types.LDS.holds && "${c}" in clients["edge"].types.RDS.holds'}
    - *put
    - {check: added-and-removed, eventually: *served}
    - each: [{to: red}]
      run:
      - code stop
      - *put
      - code start
      - {check: survives-restart, eventually: *served}
      - check: survives-restart
        settled: >-
          cel.bind(restart, events.filter(e, e.source == "code" && e.kind == "start")[1].seq,
          !events.exists(e, e.seq < restart && e.kind == "response" && e.type == "EDS" && e.version == clients["edge"].types.EDS.sent))
    - program put none.yaml services.yaml
    - {check: added-and-removed, eventually: '["LDS", "CDS"].all(t, size(clients["edge"].types[t].holds) == 0)'}
    - program put site.yaml services.yaml --in-place
    - {check: followed, eventually: *served}

- id: warm
  exercise: true
  hints: [owed, removed-code]
  vary: *names
  setup: *backends
  run:
  - each: *plain
    run:
    - *put
    - code start
    - *edge
    - *app
    - {check: clusters-warm, eventually: *served}
    - each: [{policy: MAGLEV}, {policy: RANDOM}, {policy: ROUND_ROBIN}]
      run:
      - *put
      - {check: clusters-warm, eventually: *served}

    # While a new Cluster warms, the client has no watch on Clusters. So the next endpoints overtake the next Clusters.
    - xds hold edge requests
    - each: [{more: '- {name: ${c}, endpoints: []}'}]
      run:
      - *put
      - {check: clusters-warm, eventually: 'events.exists(e, e.kind == "response" && e.type == "CDS" && "${c}" in e.names)'}
      - each: [{to: green, policy: MAGLEV}]
        run:
        - *put
        - {check: clusters-warm, eventually: &published 'clients["app"].types.EDS.holds["${a}"].targets == ["${to}"]'}
        - xds release edge
        - {check: clusters-warm, eventually: 'cel.bind(t, clients["edge"].types.CDS, t.holds["${b}"].policy == "MAGLEV" && "${c}" in t.holds && t.acked == t.sent)'}

    - xds hold edge requests
    - each: [{more: "- {name: ${d}, endpoints: []}\n- {name: ${d}-2, endpoints: []}"}]
      run:
      - *put
      - {check: removed-while-warming, eventually: 'events.exists(e, e.kind == "response" && e.type == "CDS" && "${d}" in e.names)'}
    # The empty assignments must outlast later changes.
    - each: [{to: red}, {to: green}, {to: red}]
      run:
      - *put
      - {check: removed-while-warming, eventually: *published}
    - each: [{to: red}]
      run:
      - xds release edge
      - {check: removed-while-warming, eventually: *served}
    - code rest
    - {check: goes-quiet, settled: 'streams.all(s, s.types.all(t, !s.types[t].looping && s.types[t].responses < 100))'}

- id: refuse
  exercise: true
  hints: [all-or-nothing, strict-code]
  vary: *names
  setup: *backends
  run:
  - each: *plain
    run:
    - *put
    - code start
    - *edge
    - {check: recovers, eventually: *served}
    - {check: last-good-stays, never: '"red" in clients["edge"].types.EDS.holds["${a}"].targets || size(clients["edge"].types.CDS.holds) != 2'}
    # Each of these files also moves a good service to red.
    - each:
      - {to: red, more: '- {name: ${c}, endpoints: ['}
      - {to: red, more: '- {name: ${c}, endpoint: ["127.0.0.1:80"]}'}
      - {to: red, more: '- {endpoints: ["127.0.0.1:80"]}'}
      - {to: red, more: '- {name: ${a}/envoy, endpoints: []}'}
      - {to: red, more: '- {name: ${a}, endpoints: []}'}
      - {to: red, more: '- {name: ${b}, endpoints: []}'}
      - {to: red, more: '- {name: ${c}, endpoints: [], policy: FASTEST}'}
      - {to: red, more: '- {name: ${c}, endpoints: [], listen: "8080"}'}
      - {to: red, more: '- {name: ${c}, endpoints: ["localhost:80"]}'}
      - {to: red, more: '- {name: ${c}, endpoints: ["127.0.0.1:70000"]}'}
      - {to: red, more: '- {name: ${c}, endpoints: ["127.0.0.1:80", "127.0.0.1:0"]}'}
      run:
      - *put
      - {check: refusal-logged, eventually: &refused 'program.log.exists(i, l, i >= program.logAtPut && l.matches(r"(?i)\brefused\b"))'}
    # The last fault again: in a file that differs elsewhere, and in that same file after a good one.
    - each: &again [{to: red, policy: RANDOM, more: '- {name: ${c}, endpoints: ["127.0.0.1:80", "127.0.0.1:0"]}'}]
      run:
      - *put
      - {check: refused-again, eventually: *refused}
    - code rest
    - code rest
    - {check: logged-once, settled: &once 'size(program.log.slice(program.logAtPut, size(program.log)).filter(l, l.matches(r"(?i)\brefused\b"))) <= 3'}
    - each: [{to: green}]
      run:
      - *put
      - {check: recovers, eventually: *served}
    - each: *again
      run:
      - *put
      - {check: refused-again, eventually: *refused}
    - *put
    - {check: recovers, eventually: *served}
    - each: [{to: green}]
      run:
      - *put
      - {check: recovers, eventually: *served}
      - program put empty.yaml services.yaml --in-place
      - {check: no-file-refused, eventually: *refused}
    - *put
    - {check: recovers, eventually: *served}
    - program remove services.yaml
    - {check: no-file-refused, eventually: *refused}
    - code rest
    - code rest
    - {check: logged-once, settled: *once}
    - each: [{to: green}]
      run:
      - *put
      - {check: recovers, eventually: *served}
    - code stop
    - program put empty.yaml services.yaml
    - {check: bad-start, do: code run}
    - {check: bad-start, settled: 'program.exitCode != 0'}

- id: group
  exercise: true
  hints: [keys, welcome-code]
  vary: *names
  setup: *backends
  run:
  - each: [{to: green, third: '${team}-2', more: ''}]
    run:
    - program put none.yaml services.yaml
    - code start
    - &put-groups program put groups.yaml services.yaml
    - client start edge --subscriber --node-cluster ${team}
    - client start ${team} --subscriber --node-cluster ${team}-2
    - client start app --target ${a}
    - client start app-2 --target ${a} --node-cluster ${team}
    - each:
      - {node: edge, has: '{"${a}": ["green"], "${b}": []}'}
      - {node: '${team}', has: '{"${c}": ["spare"]}'}
      - {node: app, has: '{"${a}": ["blue"]}'}
      - {node: app-2, has: '{"${a}": ["green"]}'}
      run:
      - check: own-services
        eventually: &has 'clients["${node}"].types.EDS.holds.transformMap(name, e, e.targets) == ${has}'
    - client start stranger --subscriber --node-cluster ${d}
    - each: [{node: stranger}]
      run:
      - check: empty-group
        eventually: &has-none '["LDS", "CDS"].all(t, clients["${node}"].types[t].acked != "" && size(clients["${node}"].types[t].holds) == 0)'
    - each: [{to: red, third: '${d}'}]
      run:
      - *put-groups
      - each:
        - {node: edge, has: '{"${a}": ["red"], "${b}": []}'}
        - {node: stranger, has: '{"${c}": ["spare"]}'}
        - {node: app, has: '{"${a}": ["blue"]}'}
        run:
        - {check: own-services, eventually: *has}
      - each: [{node: '${team}'}]
        run:
        - {check: empty-group, eventually: *has-none}
    - each: [{more: '- {name: ${a}, group: default, endpoints: []}'}, {more: '- {name: ${b}, group: ${team}, endpoints: []}'}]
      run:
      - *put-groups
      - {check: twice-in-a-group, eventually: *refused}
    - check: others-undisturbed
      settled: >-
        ["LDS", "RDS", "CDS"].all(t,
        size(events.filter(e, e.kind == "response" && e.actor == "app" && e.type == t && size(e.names) > 0).map(e, e.version).distinct()) == 1)
    # This time the groups are in the file before any of their nodes can have come.
    - code stop
    - *put-groups
    - code start
    - each:
      - {node: late, of: '${team}', has: '{"${a}": ["green"], "${b}": []}'}
      - {node: later, of: '${team}-2', has: '{"${c}": ["spare"]}'}
      - {node: last, of: default, has: '{"${a}": ["blue"]}'}
      run:
      - client start ${node} --subscriber --node-cluster ${of}
      - {check: own-services, eventually: *has}

- id: report
  exercise: true
  hints: [by-nonce, reply-code]
  vary: *names
  setup: *backends
  run:
  - each: *plain
    run:
    - *put
    - code start
    - *edge
    - *app
    - check: only-true-acks
      never: >-
        cel.bind(t, clients["edge"].types, size(program.log.filter(l, l.matches(r"\bACK\b") && l.matches(r"\bnode\W{1,4}edge\b"))) >
        size(t.map(x, lists.range(t[x].responses - t[x].nacks)).flatten()))
    - each: [{to: blue}, {to: green, policy: MAGLEV}, {to: green, policy: RANDOM}]
      run:
      - *put
      - {check: acks-logged, eventually: *served}
      - each:
        - {node: edge, type: LDS, kind: Listener}
        - {node: edge, type: RDS, kind: RouteConfiguration}
        - {node: edge, type: CDS, kind: Cluster}
        - {node: edge, type: EDS, kind: ClusterLoadAssignment}
        - {node: app, type: EDS, kind: ClusterLoadAssignment}
        run:
        - check: acks-logged
          eventually: >-
            program.log.exists(l, l.matches(r"\bACK\b") && l.matches(r"\bnode\W{1,4}${node}\b") && l.matches(r"\btype\W{1,4}(\S*\.)?${kind}\b") &&
            l.matches(r"\bversion\W{1,4}\Q" + clients["${node}"].types.${type}.acked + r"\E([^\w.-]|$)"))
    - each: [{more: '- {name: ${c}, endpoints: [], listen: "127.0.0.1:${spare.port}"}'}]
      run:
      - *put
      - {check: port-is-used, eventually: 'clients["edge"].types.LDS.nacks > 0'}
      - check: nacks-logged
        eventually: >-
          program.log.exists(l, l.matches(r"\bNACK\b") && l.matches(r"\bnode\W{1,4}edge\b") && l.matches(r"\btype\W{1,4}(\S*\.)?Listener\b") &&
          l.matches(r"\bversion\W{1,4}\Q" + events.filter(e, e.kind == "nack")[0].version + r"\E([^\w.-]|$)") && l.contains("Address already in use"))
    - code rest

- id: roll-back
  exercise: true
  points: 2
  hints: [keep-content, back-code]
  vary: *names
  setup: *backends
  run:
  - each: [{to: blue, far: blue, policy: ROUND_ROBIN, more: '', taken: 'endpoints: [], listen: "127.0.0.1:${spare.port}"'}]
    run:
    - &release program put releases.yaml services.yaml
    - code start
    - *edge
    - *app
    - client start other --subscriber --node-cluster ${team}
    - {check: good-stays, eventually: *served}
    - each: [{to: green, far: green}]
      run:
      - *release
      - {check: good-stays, eventually: *served}

    # The client applies the first of these two Listeners, and refuses the second.
    - each: [{to: red, far: red, more: "- {name: ${c}, endpoints: [], listen: \"127.0.0.1:0\"}\n- {name: ${d}, ${taken}}"}]
      run:
      - *release
      - each: [{to: green}]
        run:
        - {check: rolled-back, eventually: 'clients["edge"].types.LDS.nacks > 0'}
        - {check: rolled-back, eventually: *served}
        - {check: rolled-back, eventually: *published}
      - check: new-version
        settled: >-
          cel.bind(nack, events.filter(e, e.kind == "nack")[0].seq,
          !events.exists(e, e.seq < nack && e.kind == "response" && e.actor == "edge" && e.type == "LDS" && e.version == clients["edge"].types.LDS.acked))
      - code rest
      - {check: other-groups-stay, eventually: &far 'clients["other"].types.EDS.holds["${a}"].targets == ["${far}"]'}
      - each: [{far: blue}]
        run:
        - *release
        - {check: other-groups-stay, eventually: *far}
    - *release
    - {check: good-stays, eventually: *served}
    - {check: not-retried, settled: 'size(events.filter(e, e.kind == "nack").map(e, e.version).distinct()) == 1'}

    - xds hold edge requests
    - each: [{to: red, more: '- {name: ${d}-2, ${taken}}'}]
      run:
      - *release
      - {check: late-nack-ignored, eventually: 'events.exists(e, e.kind == "response" && e.actor == "edge" && "${d}-2/envoy" in e.names)'}
    - each: [{to: green}]
      run:
      - *release
      - {check: late-nack-ignored, eventually: *published}
      - xds release edge
      - code rest
      - {check: late-nack-ignored, eventually: *served}

      - xds hold edge requests
      - each:
        - {to: red, more: '- {name: ${c}, ${taken}}'}
        - {to: blue, more: '- {name: ${c}, ${taken}}'}
        - {to: red, more: '- {name: ${d}, ${taken}}'}
        - {to: blue, more: '- {name: ${d}, ${taken}}'}
        run:
        - *release
        - {check: several-bad, eventually: *published}
      - xds release edge
      - {check: several-bad, eventually: *published}
      - {check: several-bad, eventually: *served}

      - client start picky --target ${b}
      - {check: any-type, eventually: '"${b}" in clients["picky"].types.EDS.holds'}
      - each: [{to: red, policy: MAGLEV}]
        run: [*release]
      - {check: any-type, eventually: 'clients["picky"].types.CDS.nacks > 0 && !clients["picky"].types.CDS.rejecting'}
      - {check: any-type, eventually: *served}

    - code stop
    - each: [{policy: MAGLEV}]
      run:
      - *release
      - code start
      - {check: nothing-earlier, eventually: 'clients["picky"].types.CDS.nacks > 0'}
      - code rest
      - code rest
      - {check: nothing-earlier, eventually: *served}
      - {check: no-loop, settled: 'clients["picky"].types.CDS.nacks <= 3'}

questions:
- id: first-read
  choices: [empty, exit, wait]
- id: replicas
  choices: [stale, rejected, resent]
- id: memory
  choices: [good, bad, nothing]
