"the request is larger than %d MB; put long values in a file": "请求超过了 %d MB，请把较长的值放进文件"
"the lab cannot read the request (%w); run the same version of cplab in both terminals": "实验无法读取这个请求（%w）；请在两个终端里运行同一版本的 cplab"
