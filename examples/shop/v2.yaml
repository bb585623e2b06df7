# The next release of v1.yaml. Every object is valid, and three apps get into trouble.
apiVersion: apps/v1
kind: Deployment
metadata: {name: frontend}
spec:
  replicas: 3
  selector:
    matchLabels: {app: frontend}
  template:
    metadata:
      labels: {app: frontend}
    spec:
      containers:
        - name: app
          image: frontend:2
          readinessProbe: {httpGet: {port: 8080}, initialDelaySeconds: 10, periodSeconds: 1}
---
apiVersion: v1
kind: Service
metadata: {name: frontend}
spec:
  selector: {app: frontend}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: catalog}
spec:
  replicas: 2
  selector:
    matchLabels: {app: catalog}
  template:
    metadata:
      labels: {app: catalog}
    spec:
      containers:
        - name: app
          image: catalog:1
          readinessProbe: {httpGet: {port: 8080}, initialDelaySeconds: 4, periodSeconds: 1}
          resources: {requests: {cpu: 250m}}
---
apiVersion: v1
kind: Service
metadata: {name: catalog}
spec:
  selector: {app: catalog}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: cart}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: cart}
  template:
    metadata:
      labels: {app: cart}
    spec:
      containers:
        - name: app
          image: cart:2
          readinessProbe: {httpGet: {port: 8080}, initialDelaySeconds: 15, periodSeconds: 1}
---
apiVersion: v1
kind: Service
metadata: {name: cart}
spec:
  selector: {app: cart}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: checkout}
spec:
  replicas: 2
  selector:
    matchLabels: {app: checkout}
  template:
    metadata:
      labels: {app: checkout}
    spec:
      containers:
        - name: app
          image: checkout:2
          readinessProbe: {httpGet: {port: 8080}, initialDelaySeconds: 5, periodSeconds: 1}
          env:
            - name: MAIL_TOKEN
              valueFrom: {secretKeyRef: {name: mail, key: token}}
---
apiVersion: v1
kind: Service
metadata: {name: checkout}
spec:
  selector: {app: checkout}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: payments}
spec:
  replicas: 2
  selector:
    matchLabels: {app: payments}
  template:
    metadata:
      labels: {app: payments}
    spec:
      containers:
        - name: app
          image: payments:1
          readinessProbe: {httpGet: {port: 8080}, initialDelaySeconds: 5, periodSeconds: 1}
---
apiVersion: v1
kind: Service
metadata: {name: payments}
spec:
  selector: {app: payment}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: search}
spec:
  replicas: 2
  selector:
    matchLabels: {app: search}
  template:
    metadata:
      labels: {app: search}
    spec:
      containers:
        - name: app
          image: search:1
          readinessProbe: {httpGet: {port: 8080}, initialDelaySeconds: 3, periodSeconds: 1}
          envFrom: [{configMapRef: {name: search}}]
---
apiVersion: v1
kind: Service
metadata: {name: search}
spec:
  selector: {app: search}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: search}
data: {RANKING: popular}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: reviews}
spec:
  replicas: 2
  selector:
    matchLabels: {app: reviews}
  template:
    metadata:
      labels: {app: reviews}
    spec:
      containers:
        - name: app
          image: reviews:1
          readinessProbe: {httpGet: {port: 8080}, initialDelaySeconds: 3, periodSeconds: 1}
---
apiVersion: v1
kind: Service
metadata: {name: reviews}
spec:
  selector: {app: reviews}
  ports: [{port: 80, targetPort: 8080}]
