# The Lease as another copy of the operator would hold it, but for an hour at a time.
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: gateway-operator}
spec: {holderIdentity: another-copy, leaseDurationSeconds: 3600}
