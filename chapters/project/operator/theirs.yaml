# Two Deployments that have an instance's name and are not its own: someone's, and an earlier instance's.
apiVersion: apps/v1
kind: Deployment
metadata: {name: '${taken}'}
spec:
  replicas: 0
  selector: {matchLabels: {app: theirs}}
  template:
    metadata: {labels: {app: theirs}}
    spec: {containers: [{name: app, image: 'cplab.local/idle:1'}]}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: '${taken}-again'
  ownerReferences:
  - {apiVersion: lab.cplab.dev/v1alpha1, kind: GatewayInstance, name: '${taken}-again', uid: 00000000-0000-4000-8000-000000000000, controller: true}
spec:
  replicas: 0
  selector: {matchLabels: {app: theirs}}
  template:
    metadata: {labels: {app: theirs}}
    spec: {containers: [{name: app, image: 'cplab.local/idle:1'}]}
