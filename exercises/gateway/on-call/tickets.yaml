# Task: in each incident the message of gi/demo was changed to "bye", and the
# rollout has not finished. Start one with `incident start NUMBER`, and look around.
# Then give its cause, and one lab command that repairs it.
#
# 任务：每起事故中，gi/demo 的 message 都被改成了 "bye"，但发布没有完成。
# 用 `incident start 编号` 启动一起事故并排查，然后写下原因和一条能修复它的实验命令。
#
#   acks-stalled     the client's answers do not arrive       客户端的答复没有送达
#   disconnected     the client has no stream                 客户端没有流
#   field-pruned     the change never got into the spec       变更根本没有写进 spec
#   instance-watch   the GatewayInstance watch has stalled    GatewayInstance 的 watch 卡住了
#   not-owner        the Deployment is not the instance's     Deployment 不属于这个实例
#   pod-watch        the Pod watch has stalled                Pod 的 watch 卡住了
#   rejected         the client NACKs the configuration       客户端 NACK 了配置
#   watches-dropped  the cache lost the client's watches      缓存丢掉了客户端的 watch
#   worker-stopped   nothing takes keys from the queue        没有人从队列里取 key
#   write-refused    the API server refuses a write           API server 拒绝了写请求
#   wrong-key        the client is filed under another key    客户端被归到了另一个 key 下

1:
  cause: disconnected # a guess, from the last incident / 照着上一起事故猜的
  repair: client reconnect edge
2:
  cause:
  repair:
3:
  cause:
  repair:
4:
  cause:
  repair:
5:
  cause:
  repair:
