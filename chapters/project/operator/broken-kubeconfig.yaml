# It loads, but no client can be made from it, since the authority is no certificate.
apiVersion: v1
kind: Config
current-context: broken
contexts: [{name: broken, context: {cluster: broken}}]
clusters: [{name: broken, cluster: {server: 'https://127.0.0.1:0', certificate-authority-data: YnJva2Vu}}]
