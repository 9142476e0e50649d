# The new Pod runs, but the Pod informer's store lacks it.
1:
  cause: pod-watch
  repair: watch release pods
# Every round fails on a Deployment that has no owner. Once it is gone, the retry makes a new one.
2:
  cause: not-owner
  repair: object delete deploy/demo
# The NodeHash reads the node's cluster field, so the client waits under the key "".
3:
  cause: wrong-key
  repair: xds restart
# grpc-go has no MAGLEV.
4:
  cause: rejected
  repair: object patch gi/demo metadata.annotations.lb-policy=null
# The user wrote spec.mesage. The server pruned it, and the generation never rose.
5:
  cause: field-pruned
  repair: object patch gi/demo spec.message=bye
