update: conflict
resync-use: outside
