stamp: loops
prefix: admitted
