downtime: list
error: backoff
