workers: after
lost: found
store: duplicate
