"Set a field, or insert an item of a list, in each object that is written and has its parent; null removes a field": "给每个被写入且带有父字段的对象设置该字段，或向列表插入一项；null 表示删除字段"
"repeat each text in the spec so many times, to make a large object": "把 spec 里的每段文本重复这么多次，用来造一个很大的对象"
"--repeat must be at least 1, and make no text longer than %d bytes": "--repeat 至少是 1，而且重复之后的文本不能超过 %d 个字节"
