"branch removed: if err != nil": the snapshot is then nil, which Consistent refuses with an error of its own
