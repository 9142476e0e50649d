apiVersion: v1
kind: ResourceQuota
metadata:
  name: budget
spec:
  hard:
    count/deployments.apps: "4"
    pods: "16"
