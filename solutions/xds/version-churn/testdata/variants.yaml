starter: only-changed-types
right: [release-numbers]
wrong:
  nothing: changes-arrive
  first-resource: changes-arrive
  release-for-all: only-changed-types
  unsorted: only-changed-types
  nondeterministic: only-changed-types
  one-memory: only-changed-types
  endpoints-stay: clusters-warm
  flips-back: only-changed-types
  counter-per-type: survives-restart
  drops-error: errors-returned
  cluster-removal: endpoints-resent
  empty-keeps-version: last-one-removed
  four-types: every-type
  empty-is-resent: others-keep-version
  secrets-follow-clusters: every-type
