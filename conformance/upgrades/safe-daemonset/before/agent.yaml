# Safe: a DaemonSet is updated one node at a time.
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers:
      - name: app
        image: agent:1
        ports: [{name: http, containerPort: 8080}]
        readinessProbe: {httpGet: {port: 8080}, initialDelaySeconds: 3, periodSeconds: 1}
---
apiVersion: v1
kind: Service
metadata: {name: agent}
spec:
  selector: {app: agent}
  ports: [{port: 80, targetPort: http}]
