# An example of the input. The checks put files of their own in its place.
services:
- name: shop
  listen: 127.0.0.1:10000
  policy: LEAST_REQUEST
  endpoints:
  - 127.0.0.1:8001
  - 127.0.0.1:8002
- name: stock
  endpoints:
  - 127.0.0.1:8003
