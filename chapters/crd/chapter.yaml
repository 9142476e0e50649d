number: 3
parts: [controller]
view: objects
setup:
- crd install
- controller start
- object apply demo.yaml
try:
- id: refused
  view: writes 1
  goal:
    reached: 'api.last.status == 422'
    other:
    - try: object create gi/other spec.replicas=many
  run:
  - try: object patch gi/demo spec.replicas=-1
- id: stale-generation
  view: objects
  goal:
    reached: 'instances.exists(name, instances[name].observedGeneration > 0 && instances[name].observedGeneration < instances[name].generation)'
    other: [watch hold, object patch gi/demo spec.replicas=2]
  run: [controller pause, object patch gi/demo spec.message=new]
- id: false-claim
  view: objects
  goal:
    reached: 'instances.exists(name, instances[name].claimed > instances[name].applied.generation)'
    other: [object patch gi/demo status.observedGeneration=2 --status]
  run:
  - controller pause
  - object patch gi/demo spec.message=new
  - object patch gi/demo status.observedGeneration=99 --status
