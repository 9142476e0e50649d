# The service shop, whose one endpoint is the backend blue.
services:
- name: shop
  listen: 127.0.0.1:0
  endpoints:
  - 127.0.0.1:${blue.port}
