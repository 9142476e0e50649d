starter: nothing-lost
right: [library]
wrong:
  nothing: nothing-lost
  uid: usual-form
  always-slash: bare-name
  omit-default: usual-form
  pods-only: any-kind
  swallows-error: not-an-object
  node-only: custom-kind
  three-kinds: custom-kind
  lower: name-as-it-is
  escapes: name-as-it-is
  nil-ok: not-an-object
  string-is-key: not-an-object
