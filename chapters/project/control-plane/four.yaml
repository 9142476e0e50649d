# For the checks: four services that differ in every field.
services:
- name: ${a}
  listen: 127.0.0.1:0
  endpoints:
  - 127.0.0.1:${blue.port}
- name: ${a}-2
  listen: 0.0.0.0:0
  policy: RANDOM
  endpoints:
  - 127.0.0.2:${port}
  - "[::1]:${port}"
- name: ${b}
  policy: MAGLEV
  endpoints: []
- name: ${c}
  endpoints:
  - 127.0.0.1:${green.port}
  - 127.0.0.1:${red.port}
