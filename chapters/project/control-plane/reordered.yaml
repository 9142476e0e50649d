# For the checks: the services of site.yaml, in the other order.
services:
- {name: ${b}, endpoints: ["127.0.0.1:${spare.port}"], policy: ${policy}}
- {name: ${a}, endpoints: ["127.0.0.1:${${to}.port}"], listen: "127.0.0.1:0"}
