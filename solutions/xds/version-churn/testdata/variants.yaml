starter: only-changed-types
right: [release-numbers]
wrong:
  nothing: changes-arrive
  release-for-all: only-changed-types
  counter-per-type: survives-restart
