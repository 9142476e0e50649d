starter: stores-v1
right: [whole-spec, optionals, two-places]
wrong:
  nothing: converts
  lossy: carried
  remembers: carried
  empty-is-absent: round-trips
  leaves-annotation: metadata-kept
  replaces-annotations: metadata-kept
  restores-all: converts
  restores-body: old-edits-stand
  rules-in-v1: min-ready
  reads-absent: valid-accepted
  on-the-field: zone-fixed
  set-once: zone-fixed
  no-messages: explained
  no-maximum: schema-kept
  drops-old: installs
