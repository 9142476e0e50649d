"the embedded cluster calls no admission webhooks; start the lab with --cluster local": "内嵌集群不会调用准入 webhook；请用 --cluster local 启动实验"
