# For the checks: the services of site.yaml, and one in another group.
services:
- {name: ${a}, endpoints: ["127.0.0.1:${${to}.port}"], listen: "127.0.0.1:0"}
- {name: ${b}, endpoints: ["127.0.0.1:${spare.port}"], policy: ${policy}}
- {name: ${a}, endpoints: ["127.0.0.1:${${far}.port}"], group: ${team}}
${more}
