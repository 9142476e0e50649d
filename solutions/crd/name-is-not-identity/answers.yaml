restore: collected
force: leak
