starter: keeps-theirs
right: [retries, strategic, apply, apply-desired, locked-merge, json-patch]
wrong:
  nothing: own-fields-set
  delegate: own-work
  moves-version: survives-race
  unconditional: survives-race
  gives-up-locking: survives-race
  swallows-conflict: own-fields-set
  whole-container: keeps-theirs
  first-container: keeps-theirs
  merge-patch: keeps-theirs
  stale-merge: survives-race
  by-position: survives-race
  no-force: own-fields-set
  applies-all: claims-only-its-own
