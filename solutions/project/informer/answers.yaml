cut-off: stale
replicas: apart
load: one-watch
