"branch removed: if err := anypb.MarshalFrom(packed, message, proto.MarshalOptions{Deterministic: true}); err != nil": only a string that is not UTF-8 fails to marshal, and the YAML parser returns none
"statement removed: panic(err)": the same error, which cannot happen
"branch removed: if err := p.snapshots.SetSnapshot(context.Background(), g.name, snapshot); err != nil": SetSnapshot fails only once its context has ended, and the branch only logs
"condition negated: if err := p.snapshots.SetSnapshot(context.Background(), g.name, snapshot); err != nil": the branch only logs
"error dropped: return grpcServer.Serve(listener)": Serve returns nil after Stop, and nothing else closes the listener
"fixed at demo: s.Name (3)": the stat prefix only names Envoy's statistics
"statement removed: delete(all.open, id)": ids are never reused, so it changes only the memory that the program keeps
