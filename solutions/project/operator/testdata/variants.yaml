starter: runs
stages:
  manager: created
  deployment: ignores-status
  owned: reports-applied
  status: finalizer-first
  finalizer: stands-by
  leader: allows-enough
  rbac: suite-can-fail
right: [patches, from-the-text]
whole: [nothing, from-the-text]
wrong:
  nothing: watches-instances
  metrics-on: runs
  no-signal: stops-cleanly
  no-controller: owned
  label-by-name: selects-its-pods
  whole-container: keeps-other-fields
  stamps: writes-only-differences
  adopts: leaves-theirs
  no-owns: watches-deployments
  drops-deletions: repaired
  always-observed: claims-only-applied
  always-reports: status-comes-to-rest
  applied-early: applied-means-registered
  only-condition: keeps-other-conditions
  reports-conflicts: lag-is-no-failure
  other-finalizer: has-finalizer
  clears-finalizers: leaves-other-finalizers
  only-reads-lease: leads
  keeps-lease: steps-down
  wildcard: allows-no-more
  secrets: allows-no-more
  skips: suite-can-fail
  trusts-the-round: suite-can-fail
  fixed-name: suite-passes
  tests-the-server: suite-reconciles
  remembers-name: survives
