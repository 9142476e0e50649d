read-back: stored
no-deadline: every-key
