apiVersion: v1
kind: Namespace
metadata:
  name: shared
---
apiVersion: v1
kind: Namespace
metadata:
  name: ${a}
---
apiVersion: v1
kind: Namespace
metadata:
  name: ${a}-prod
---
apiVersion: v1
kind: Namespace
metadata:
  name: ${b}
---
apiVersion: v1
kind: Namespace
metadata:
  name: ${b}-dev
---
apiVersion: v1
kind: Secret
metadata:
  name: tls
  namespace: shared
  annotations:
    lab.cplab.dev/allowed-namespaces: ${a}-prod,${b}
data:
  note: bm90IGEgcmVhbCBrZXk= # "not a real key"
---
apiVersion: v1
kind: Secret
metadata:
  name: tls-${app}
  namespace: shared
  annotations:
    lab.cplab.dev/allowed-namespaces: ${b}
data:
  note: bm90IGEgcmVhbCBrZXk= # "not a real key"
---
apiVersion: v1
kind: Secret
metadata:
  name: tls
  namespace: ${a}
  annotations:
    lab.cplab.dev/allowed-namespaces: ${b}-dev,${b},${a}
data:
  note: bm90IGEgcmVhbCBrZXk= # "not a real key"
---
apiVersion: v1
kind: Secret
metadata:
  name: private
  namespace: shared
data:
  note: bm90IGEgcmVhbCBrZXk= # "not a real key"
