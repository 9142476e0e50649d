logs: level
full-schema: typos
later: add
