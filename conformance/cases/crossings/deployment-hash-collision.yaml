title: A ReplicaSet that keeps its name but not its template forces a new hash
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
            - name: app
              image: nginx:1.27
steps:
  - run: kubectl apply -f web.yaml
  - run: kubectl set image $(kubectl get rs -o name) app=nginx:1.26
  - run: kubectl get deployment web -o jsonpath='{.status.collisionCount}'
  - run: kubectl rollout history deployment/web
