"HAS ENDPOINTS": "持有的端点"
"NO RESPONSE": "没有响应"
"last answer: %s": "最近应答：%s"
"CONTROL PLANE": "控制平面"
