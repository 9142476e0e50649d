# What the controller needs on a real cluster. Run its Pod as this ServiceAccount.
apiVersion: v1
kind: ServiceAccount
metadata: {name: gateway-controller, namespace: default}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: gateway-controller}
rules:
- apiGroups: [lab.cplab.dev]
  resources: [gatewayinstances]
  verbs: [get, list, watch, update, patch]
- apiGroups: [lab.cplab.dev]
  resources: [gatewayinstances/status]
  verbs: [update, patch]
# Some clusters ask for this before they accept an owner reference with blockOwnerDeletion.
- apiGroups: [lab.cplab.dev]
  resources: [gatewayinstances/finalizers]
  verbs: [update]
- apiGroups: [apps]
  resources: [deployments]
  verbs: [get, list, watch, create, update, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: gateway-controller}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: gateway-controller}
subjects:
- {kind: ServiceAccount, name: gateway-controller, namespace: default}
