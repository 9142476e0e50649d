"unknown %s %q": "未知的%s %q"
