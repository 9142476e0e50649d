# For the checks: services in three groups.
services:
- {name: ${a}, group: ${team}, endpoints: ["127.0.0.1:${${to}.port}"]}
- {name: ${a}, endpoints: ["127.0.0.1:${blue.port}"]}
- {name: ${c}, group: ${third}, endpoints: ["127.0.0.1:${spare.port}"], listen: "127.0.0.1:0"}
- {name: ${b}, group: ${team}, endpoints: []}
${more}
