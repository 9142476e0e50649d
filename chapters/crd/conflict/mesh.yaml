# What a service mesh adds, in one of the exercise's cases.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${app}
  namespace: ${team}
  labels: {mesh: "${release}"}
spec:
  minReadySeconds: ${release}
  template:
    metadata:
      annotations: {mesh: "${release}"}
    spec:
      containers:
      - {name: envoy-${word}, image: "mesh:${release}"}
      - name: envoy
        env: [{name: MESH, value: "${release}"}]
