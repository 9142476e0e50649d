replicas: digest
still-large: all-endpoints
