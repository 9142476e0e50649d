# The service shop, whose one endpoint is the backend green.
services:
- name: shop
  listen: 127.0.0.1:0
  endpoints:
  - 127.0.0.1:${green.port}
