starter: runs
stages: {loop: created, deployment: watches-deployments, owned: reports-applied, status: finalizer-first, finalizer: survives}
right: [dynamic-apply, from-the-text]
whole: [nothing, dynamic-apply, from-the-text, exists-is-fine]
wrong:
  nothing: watches-instances
  one-namespace: logs-each-round
  no-signal: stops-cleanly
  no-controller: owned
  label-by-name: selects-its-pods
  whole-container: keeps-other-fields
  always-updates: writes-only-differences
  owner-by-name: leaves-theirs
  second-read: claims-only-applied
  exists-is-fine: claims-only-applied
  fails-quietly: reports-failure
  only-condition: keeps-other-conditions
  entry-first: finalizer-first
  other-finalizer: has-finalizer
  clears-finalizers: leaves-other-finalizers
  blind-patch: leaves-other-finalizers
  registers-again: done-is-done
