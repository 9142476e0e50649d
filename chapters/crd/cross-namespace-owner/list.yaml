# Whoever made the Secret changes its list.
apiVersion: v1
kind: Secret
metadata:
  name: private
  namespace: shared
  annotations:
    lab.cplab.dev/allowed-namespaces: ${list}
data:
  note: bm90IGEgcmVhbCBrZXk= # "not a real key"
