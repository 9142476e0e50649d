number: 1
parts: [xds]
view: xds
setup:
- backend start blue green
try:
- id: serve
  view: xds
  goal:
    reached: 'replies.exists(client, replies[client] in backends)'
    other:
    - client start app --node edge-a
    - xds publish edge-a shop.yaml green.yaml --version first
    - client request app --until green
  run:
  - xds publish edge-a shop.yaml blue.yaml --version v1
  - client start app --node edge-a
  - client request app
- id: unchanged-version
  view: xds
  goal:
    reached: 'streams.exists(s, s.types.exists(t, s.types[t].stale && s.types[t].acked == snapshots[s.key].types[t].version))'
    other:
    - xds move edge-a orders blue --version first
  run:
  - xds publish edge-b shop.yaml blue.yaml --version v1
  - client start old --node edge-b
  - xds publish edge-b shop.yaml green.yaml --version v1
- id: orphan
  view: references
  goal:
    reached: >-
      snapshots.exists(k, !snapshots[k].consistent && "EDS" in snapshots[k].types && snapshots[k].types.EDS.resources.exists(name,
      !snapshots[k].references.exists(r, r.type == "EDS" && r.name == name)))
    other:
    - xds publish lonely blue.yaml --version v1
  run:
  - xds publish edge-a shop.yaml blue.yaml unused.yaml --version v2
- id: nack
  view: sync
  goal:
    reached: 'streams.exists(s, s.types.exists(t, s.types[t].rejecting))'
    other:
    - xds publish edge-a shop.yaml maglev.yaml blue.yaml --version third
  run:
  - xds publish edge-c shop.yaml blue.yaml maglev.yaml --version v1
  - client start picky --node edge-c
