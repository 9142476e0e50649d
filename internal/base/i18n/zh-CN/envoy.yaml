"%s is %q, which is not a program; correct it, or unset it to use the envoy on PATH": "%s 的值是 %q，它不是可执行程序；请改正，或取消这个变量以使用 PATH 里的 envoy"
"there is no envoy on PATH; install one, or set %s to it (cplab doctor says how)": "PATH 里没有 envoy；请安装一个，或用 %s 指向它（安装方法见 cplab doctor）"
