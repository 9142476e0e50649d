retry: again
omit: removed
scaler: leave
