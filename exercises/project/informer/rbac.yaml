# What podfinder needs in a real cluster: get for /live, and list and watch for its informer.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: podfinder
  namespace: default
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: podfinder
rules:
- apiGroups: [""]
  resources: [pods]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: podfinder
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: podfinder
subjects:
- kind: ServiceAccount
  name: podfinder
  namespace: default
