"branch removed: if err != nil": ReadyPods fails only for an index that the store lacks, and the host always adds it.
"error dropped: return err (2)": ReadyPods fails only for an index that the store lacks, and the host always adds it.
"branch removed: if err != nil (3)": Resources fails only if one of two fixed, valid messages cannot be encoded.
'error dropped: return "", err': Resources fails only if one of two fixed, valid messages cannot be encoded.
"branch removed: if err != nil (4)": NewSnapshot fails only for an unknown type, and Resources gives four known ones.
'error dropped: return "", err (2)': NewSnapshot fails only for an unknown type, and Resources gives four known ones.
