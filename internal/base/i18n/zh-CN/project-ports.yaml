"It tried to listen on %s. In the lab a program may listen only on CPLAB_LISTEN, or on port 0.": "它试图监听 %s。在实验里，程序只能监听 CPLAB_LISTEN，或者端口 0。"
"The lab refuses the port of controller-runtime's metrics server. Turn it off in the manager's options: %s": "实验不允许 controller-runtime 的 metrics 服务监听它的端口。请在 manager 的选项里关掉它：%s"
