nil-means: stored
first: waits
