1: {cause: pod-watch, repair: object patch gi/demo spec.message=hello}
