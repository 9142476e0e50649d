# The shop is back on blue, with a policy that grpc-go does not have.
services:
- name: shop
  listen: 127.0.0.1:0
  policy: MAGLEV
  endpoints:
  - 127.0.0.1:${blue.port}
