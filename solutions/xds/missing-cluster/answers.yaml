all-green: accepted-only
static-cluster: your-check
one-of-many: nacks
