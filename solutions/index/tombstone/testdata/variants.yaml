starter: runs
right: [by-name]
wrong:
  nothing: follows-events
  ignores-tombstone: missed-deletion-handled
  removes-key: missed-deletion-handled
  default-only: missed-deletion-handled
