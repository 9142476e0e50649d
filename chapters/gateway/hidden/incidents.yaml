# What `incident start` plays. solutions/gateway/causes.yaml names each fault.
instance: demo
client: edge
message: bye
setup:
- object create gi/demo spec.replicas=1 spec.message=hello
- client start edge --node default/demo --target gateway
# Each keeps the new message from being rolled out. A seed takes the one at its remainder, and
# students' tickets are by seed, so the order and the number of them must stay.
faults:
- [xds clear default/demo, object patch gi/demo spec.message=bye]
- [watch hold pods, object patch gi/demo spec.message=bye]
- [object patch deploy/demo metadata.ownerReferences=null, object patch gi/demo spec.message=bye]
- [xds restart --hash cluster, object patch gi/demo spec.message=bye]
- [object patch gi/demo spec.message=bye metadata.annotations.lb-policy=MAGLEV]
- [object patch gi/demo spec.mesage=bye]
- [xds hold edge requests, object patch gi/demo spec.message=bye]
- [client disconnect edge, object patch gi/demo spec.message=bye]
- [watch hold gatewayinstances, object patch gi/demo spec.message=bye]
- [api fail deployments --status 403 --times 0, object patch gi/demo spec.message=bye]
- [controller pause, object patch gi/demo spec.message=bye]
