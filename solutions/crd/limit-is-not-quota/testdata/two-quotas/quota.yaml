apiVersion: v1
kind: ResourceQuota
metadata:
  name: gateways
spec:
  hard:
    count/gatewayinstances.lab.cplab.dev: "4"
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: pods
spec:
  hard:
    count/pods: 16
