remove-cluster: its-endpoints
canary: fail-but-serve
