apiVersion: v1
kind: ResourceQuota
metadata:
  name: budget
spec:
  hard:
    count/gatewayinstances.lab.cplab.dev: "4"
    pods: sixteen
