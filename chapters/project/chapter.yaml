number: 5
parts: [cluster]
view: objects
setup:
- crd install
- pod create one app=web
- pod create two app=db
- object create gi/demo spec.replicas=1
try:
- id: elsewhere
  view: objects
  goal:
    reached: 'objects.exists(k, objects[k].kind == "Pod" && objects[k].namespace != "default" && "app" in objects[k].labels)'
    other: [pod create team/late, pod label team/late app=db]
  run: [pod create shop/one app=web]
- id: claim
  view: objects
  goal:
    reached: 'instances.exists(name, instances[name].observedGeneration == instances[name].generation)'
    other: [object create gi/second spec.replicas=2, object patch gi/second status.observedGeneration=1 --status]
  run: [object patch gi/demo status.observedGeneration=1 --status]
- id: linger
  view: objects
  goal:
    reached: 'objects.exists(k, objects[k].deleting && objects[k].finalizers != [])'
    other: ['object patch pod/two metadata.finalizers=[example.com/wait]', pod delete two]
  run: ['object patch gi/demo metadata.finalizers=[example.com/mine]', object delete gi/demo]
