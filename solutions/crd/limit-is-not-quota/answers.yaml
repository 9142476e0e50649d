lowered: kept
capacity: pending
per-team: policy
