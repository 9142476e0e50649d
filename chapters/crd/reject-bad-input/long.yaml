# A message of 256 units, and perhaps more.
apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: ${name}
spec:
  replicas: 1
  message: "${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}\
    ${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}\
    ${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}\
    ${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}\
    ${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}\
    ${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}\
    ${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}\
    ${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}\
    ${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}\
    ${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}\
    ${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}\
    ${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}\
    ${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}\
    ${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}\
    ${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}\
    ${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${unit}${more}"
