starter: added-first
right: [patches, records-name, reads-again, applies]
wrong:
  nothing: registered
  delegate: own-work
  removes-early: removed-last
  best-effort: removed-last
  ignores-conflict: added-first
  needs-deployment: deletion-ends
  shrugs: removed-last
  remembers: removed-last
  by-name: successor-registered
  by-generation: registered
  clears-list: keeps-theirs
  by-suffix: keeps-theirs
  blind-patch: keeps-theirs
  always-writes: comes-to-rest
