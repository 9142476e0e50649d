# Task: the team may have 4 gateways of up to 3 replicas each. An upgrade rolls them
# all at once, and each then runs 1 extra Pod. Make this quota allow all of that,
# and no more gateways or Pods.
#
# 任务：这个团队可以有 4 个网关，每个最多 3 个副本。升级时它们同时滚动更新，每个会多跑 1 个 Pod。
# 请让这份配额恰好容得下这些，网关和 Pod 都不能再多。

apiVersion: v1
kind: ResourceQuota
metadata:
  name: budget
spec:
  hard:
    count/gatewayinstances: "4"
    pods: "12"
