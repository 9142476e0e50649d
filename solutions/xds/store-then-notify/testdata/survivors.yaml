"branch removed: if snapshots.SetSnapshot(ctx, key, snapshot) == nil": the other call has a deadline, and alone stores the snapshot and answers every watch
