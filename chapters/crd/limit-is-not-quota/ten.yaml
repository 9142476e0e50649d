apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: shop-0
spec:
  replicas: 3
---
apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: shop-1
spec:
  replicas: 3
---
apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: shop-2
spec:
  replicas: 3
---
apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: shop-3
spec:
  replicas: 3
---
apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: shop-4
spec:
  replicas: 3
---
apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: shop-5
spec:
  replicas: 3
---
apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: shop-6
spec:
  replicas: 3
---
apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: shop-7
spec:
  replicas: 3
---
apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: shop-8
spec:
  replicas: 3
---
apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: shop-9
spec:
  replicas: 3
