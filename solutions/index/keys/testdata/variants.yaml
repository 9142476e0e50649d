starter: nothing-lost
right: [library]
wrong:
  nothing: nothing-lost
  uid: usual-form
  always-slash: bare-name
