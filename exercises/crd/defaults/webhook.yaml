# The rules of the mutating webhook that the lab plays. It may have none. For example:
# 实验所扮演的 mutating webhook 的规则，可以一条也没有。例如：
#
# rules:
# - kind: GatewayInstance
#   field: spec.replicas
#   when: 3    # only this value; without "when", any   只针对这个值；不写 when 则针对任何值
#   set: 2     # null removes the field                 null 表示删除该字段
rules: []
