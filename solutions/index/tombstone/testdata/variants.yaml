starter: runs
right: [namespaces-per-name]
wrong:
  nothing: follows-events
  ignores-tombstone: missed-deletion-handled
  removes-key: missed-deletion-handled
  default-only: missed-deletion-handled
  by-name: namesake-stays
  removes-terminating: stays-until-gone
  counts-new-uid: last-namesake-leaves
