apiVersion: v1
kind: ResourceQuota
metadata:
  name: budget
spec:
  hard:
    count/gatewayinstances.lab.cplab.dev: "4"
    # 4 gateways, each with 3 replicas and 1 more during a rollout.
    pods: "16"
