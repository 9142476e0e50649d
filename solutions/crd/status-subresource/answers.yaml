create: dropped
permission: rbac
