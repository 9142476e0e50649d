apiVersion: v1
kind: ResourceQuota
metadata:
  name: budget
spec:
  hard:
    count/gatewayinstances.lab.cplab.dev: "4"
    pods: "16"
    count/deployments.apps: 4
    count/replicasets.apps: 1000
