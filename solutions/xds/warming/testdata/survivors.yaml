"branch removed: if err != nil": the response was made from this key's snapshot, so GetSnapshot finds one
"error dropped: return err": the response was made from this key's snapshot, so GetSnapshot finds one
"error dropped: return snapshots.SetSnapshot(ctx, response.Key, next)": SetSnapshot fails only when its context ends, and that of OnSend never does
