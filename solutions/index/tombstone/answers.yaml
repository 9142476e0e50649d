age: last-seen
restart: nothing
