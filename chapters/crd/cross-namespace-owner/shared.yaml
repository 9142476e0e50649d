apiVersion: v1
kind: Namespace
metadata: {name: shared}
---
apiVersion: v1
kind: Namespace
metadata: {name: red}
---
apiVersion: v1
kind: Namespace
metadata: {name: blue}
---
apiVersion: v1
kind: Namespace
metadata: {name: guest}
---
apiVersion: v1
kind: Secret
metadata:
  name: tls
  namespace: shared
  annotations:
    lab.cplab.dev/allowed-namespaces: red,blue
data:
  note: bm90IGEgcmVhbCBrZXk= # "not a real key"
