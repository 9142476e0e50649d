1: {cause: Pod-Watch, repair: watch release pods}
2: {cause: not-owner, repair: object delete deployment/default/demo}
3: {cause: wrong-key, repair: xds restart --hash id --ads}
4: {cause: rejected, repair: object patch gi/demo metadata.annotations.lb-policy=ROUND_ROBIN}
5: {cause: field-pruned, repair: object replace gi/demo spec.replicas=2 spec.message=bye}
