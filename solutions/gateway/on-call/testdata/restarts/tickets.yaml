1: {cause: pod-watch, repair: watch release pods}
2: {cause: not-owner, repair: code restart}
