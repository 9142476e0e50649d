"do not wait for it to end": "不等它退出"
"Wait for the reply to program get --detach": "等待 program get --detach 的应答"
"no request is waiting; send one with: program get PATH --detach": "没有等待中的请求；请先发送一个：program get PATH --detach"
"leave the request under way, until program reply": "发出请求后不等应答，留给 program reply 去取"
