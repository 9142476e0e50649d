number: 2
parts: [informer]
view: index
setup:
- pod create one foo=bar
- pod create two foo=bar
- pod create tre foo=biz
- controller start
try:
- id: bucket
  view: index
  goal:
    reached: '!("biz" in informers["pods"].indices["testmodes"].sizes)'
    other: [pod delete tre]
  run: [pod label tre foo=bar]
- id: behind
  view: index
  goal:
    reached: 'informers["pods"].wrong > 0'
    other: [watch hold, pod create late]
  run: [watch hold, pod label two foo=new]
- id: tombstone
  view: index
  goal:
    reached: 'events.exists(e, e.kind == "OnDelete" && e.gist == "tombstone")'
    other: [pod delete two, watch expire, watch release]
  run: [watch hold, pod delete one, watch expire, watch release]
