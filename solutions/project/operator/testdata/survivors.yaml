"error dropped: return ctrl.NewControllerManagedBy(manager).": it fails only for a kind that the scheme lacks, and both are there
"branch removed: if err := r.Get(ctx, request.NamespacedName, instance); err != nil": the client refuses to write an object with no name, so a deleted instance's retries show only in the log
"error dropped: return ctrl.Result{}, client.IgnoreNotFound(err)": a cache that has synced gives no error but NotFound
"dropped: rbac.yaml .metadata.namespace (2)": an object with no namespace goes into default
"dropped: rbac.yaml .metadata.namespace (3)": an object with no namespace goes into default
"dropped: rbac.yaml .roleRef.apiGroup": the API server fills in that same group
"dropped: rbac.yaml .roleRef.apiGroup (2)": the API server fills in that same group
"dropped: rbac.yaml .subjects[0].namespace (2)": a RoleBinding's ServiceAccount is by default in the binding's namespace
"dropped: rbac.yaml .metadata.namespace": an object with no namespace goes into default
