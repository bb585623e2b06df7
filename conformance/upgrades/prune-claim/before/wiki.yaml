apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: wiki}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: wiki}
spec:
  replicas: 1
  selector: {matchLabels: {app: wiki}}
  template:
    metadata: {labels: {app: wiki}}
    spec:
      containers:
      - name: app
        image: wiki:1
        ports: [{name: http, containerPort: 8080}]
        readinessProbe: {httpGet: {port: 8080}, initialDelaySeconds: 3, periodSeconds: 1}
        volumeMounts: [{name: data, mountPath: /data}]
      volumes: [{name: data, persistentVolumeClaim: {claimName: wiki}}]
---
apiVersion: v1
kind: Service
metadata: {name: wiki}
spec:
  selector: {app: wiki}
  ports: [{port: 80, targetPort: http}]
