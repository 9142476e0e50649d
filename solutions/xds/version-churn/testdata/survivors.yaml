'branch removed: if err != nil (2)': a resource that was decoded from the wire always marshals
'error dropped: return err (2)': a resource that was decoded from the wire always marshals
'branch removed: if err != nil (3)': a resource that was decoded from the wire always marshals
'error dropped: return "", fmt.Errorf("marshal %s: %w", name, err)': a resource that was decoded from the wire always marshals
