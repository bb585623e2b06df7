apiVersion: apps/v1
kind: Deployment
metadata: {name: front}
spec:
  replicas: 4
  selector: {matchLabels: {app: front}}
  template:
    metadata: {labels: {app: front}}
    spec:
      containers:
      - name: app
        image: front:1
        ports: [{name: http, containerPort: 8080}]
        readinessProbe: {httpGet: {port: 8080}, initialDelaySeconds: 4, periodSeconds: 1}
---
apiVersion: v1
kind: Service
metadata: {name: front}
spec:
  selector: {app: front}
  ports: [{port: 80, targetPort: http}]
