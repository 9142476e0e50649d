"Skipped: %s": "已跳过：%s"
"This step needs a kind cluster, and carries no points. To run it: `cplab --cluster kind learn %s`": "这一步需要 kind 集群，不计分。要运行它：`cplab --cluster kind learn %s`"
