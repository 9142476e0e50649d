# For the check: a snapshot with nothing in it.
resources: []
