# What the operator may do on a real cluster. Its Pod runs as this ServiceAccount.
# In the stage rbac, fill in the two lists of rules.
apiVersion: v1
kind: ServiceAccount
metadata: {name: gateway-operator, namespace: default}
---
# In every namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: gateway-operator}
rules:
- {apiGroups: [lab.cplab.dev], resources: [gatewayinstances], verbs: [list, watch, patch]}
- {apiGroups: [lab.cplab.dev], resources: [gatewayinstances/status], verbs: [patch]}
- {apiGroups: [apps], resources: [deployments], verbs: [list, watch, create, patch]}
---
# Only in the namespace of the Lease.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: gateway-operator, namespace: default}
rules:
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}
- {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [gateway-operator], verbs: [get, update]}
- {apiGroups: [""], resources: [events], verbs: [create, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: gateway-operator}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: gateway-operator}
subjects:
- {kind: ServiceAccount, name: gateway-operator, namespace: default}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: gateway-operator, namespace: default}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: gateway-operator}
subjects:
- {kind: ServiceAccount, name: gateway-operator, namespace: default}
