id: crd/limit-is-not-quota
number: 13
minutes: 15
parts: [controller]
files: [quota.yaml]
steps:
- id: ten
  view: quota
  predict:
    choices: [one, three, ten]
    observed: '{1: "one", 3: "three", 10: "ten"}[instances.size()]'
  setup: [crd install]
  run:
  - try: object create gi/big spec.replicas=30
  - settled: 'api.last.status == 422'
  - object create ten.yaml
  - settled: 'instances.size() == 10 && instances.all(name, instances[name].replicas == 3)'

- id: quota
  predict:
    choices: [two, ten]
    observed: '{2: "two", 10: "ten"}[counts["deployment"]]'
  run:
  - object apply six-pods.yaml
  - controller start --image cplab.local/idle:1
  - settled: 'instances.all(name, instances[name].applied.replicas == 3 && instances[name].observedGeneration == 1)'

- id: pods
  needs: local
  run:
  - object get quota/team
  - eventually: >-
      counts["pod"] == 6 && objects["resourcequota/team"].body.status.used.pods == "6" &&
      objects.exists(k, objects[k].kind == "Deployment" &&
      objects[k].body.status.conditions.exists(c, c.type == "ReplicaFailure" && c.message.contains("exceeded quota")))

- id: fix
  exercise: true
  run:
  - crd install
  - {check: installs, do: object apply quota.yaml}
  - check: gateways-counted
    hint: count-name
    settled: >-
      cel.bind(limits, objects.filter(k, objects[k].kind == "ResourceQuota" && objects[k].namespace == "default").map(k, objects[k].body.spec)
      .filter(s, has(s.hard) && !has(s.scopes) && !has(s.scopeSelector) && "count/gatewayinstances.lab.cplab.dev" in s.hard)
      .map(s, s.hard["count/gatewayinstances.lab.cplab.dev"]), "4" in limits && !limits.exists(n, n in ["0", "1", "2", "3"]))
  - check: pods-bounded
    hint: surge
    settled: >-
      objects.filter(k, objects[k].kind == "ResourceQuota" && objects[k].namespace == "default").map(k, objects[k].body.spec)
      .exists(s, !has(s.scopes) && !has(s.scopeSelector) && s.hard.exists(r, r in ["pods", "count/pods"] && int(s.hard[r]) <= 16))

  # A gateway's Pod declares no resources and no deadline, so only two scopes take it in.
  # The server writes a thousand as 1k.
  - each:
    - {resource: pods, least: '16'}
    - {resource: count/pods, least: '16'}
    - {resource: count/replicasets.apps, least: '48'}
    run:
    - check: room-to-roll
      hint: surge
      settled: &room >-
        objects.filter(k, objects[k].kind == "ResourceQuota" && objects[k].namespace == "default").map(k, objects[k].body.spec)
        .filter(s, has(s.hard) && s.?scopes.orValue([]).all(scope, scope in ["BestEffort", "NotTerminating"]))
        .all(s, !("${resource}" in s.hard) || s.hard["${resource}"].matches("[kMG]$") || int(s.hard["${resource}"]) >= ${least})
  - each: [{resource: count/deployments.apps, least: '4'}]
    run:
    - {check: pods-admitted, settled: *room}
  - check: pods-admitted
    settled: >-
      objects.filter(k, objects[k].kind == "ResourceQuota" && objects[k].namespace == "default").map(k, objects[k].body.spec)
      .filter(s, has(s.hard) && s.?scopes.orValue([]).all(scope, scope in ["BestEffort", "NotTerminating"]))
      .all(s, !s.hard.exists(r, r.matches("^(requests\\.|limits\\.)?(cpu|memory)$")))

questions:
- {id: lowered, choices: [evicted, kept, refused]}
- {id: capacity, choices: [reserved, refused, pending]}
- {id: per-team, choices: [policy, schema, quota]}
