# For the checks, which fill it in: two services, and perhaps more.
services:
- name: ${a}
  listen: 127.0.0.1:0
  endpoints:
  - 127.0.0.1:${${to}.port}
- name: ${b}
  policy: ${policy}
  endpoints:
  - 127.0.0.1:${spare.port}
${more}
