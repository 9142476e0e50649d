"point the published endpoints at this backend, in place, before any stream has marshalled them": "趁各条流还没有序列化，把刚发布的端点原地改成指向这个后端"
