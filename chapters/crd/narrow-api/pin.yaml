apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: demo
spec:
  replicas: 1
  deployment:
    template:
      spec:
        containers:
        - name: envoy
          image: envoy:v1.28
          args: [--log-level=debug]
