signal: logger
sharing: flag-or-keys
