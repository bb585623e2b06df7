apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: app
        image: web:2
        ports: [{name: http, containerPort: 8080}]
        readinessProbe: {httpGet: {port: 8080}, initialDelaySeconds: 3, periodSeconds: 1}
        volumeMounts: [{name: licence, mountPath: /licence}]
      volumes: [{name: licence, secret: {secretName: licence}}]
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports: [{port: 80, targetPort: http}]
