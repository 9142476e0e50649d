"dropped: edge-a.yaml .resources[1].virtual_hosts[0].name": grpc-go chooses a virtual host by its domains, and never reads its name
"dropped: edge-a.yaml .resources[3].endpoints[0].locality.zone": grpc-go needs a locality, and an empty one will do
"dropped: edge-b.yaml .resources[1].virtual_hosts[0].name": grpc-go chooses a virtual host by its domains, and never reads its name
"dropped: edge-b.yaml .resources[3].endpoints[0].locality.zone": grpc-go needs a locality, and an empty one will do
