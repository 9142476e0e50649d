# Not a kubeconfig: its clusters should be a list.
apiVersion: v1
kind: Config
clusters: none
