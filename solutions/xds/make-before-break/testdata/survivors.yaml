"error dropped: return set(ctx, snapshots, reply.Key, stages[1].version, stages[1].resources)": SetSnapshot fails only when its context ends, and that of OnReply never does
"in Publish, fixed at v1: version": each stage still differs in version from the one before, and the cache answers for a new name at any version
