title: A stalled rollout is paused, scaled down, mended and resumed
images:
  nginx:bad: never-ready
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 8
      strategy:
        rollingUpdate:
          maxSurge: 2
          maxUnavailable: 2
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
  - run: kubectl set image deployment/web app=nginx:bad
  - run: kubectl rollout pause deployment/web
  - run: kubectl scale deployment web --replicas=4
  - run: kubectl set image deployment/web app=nginx:1.27
  - run: kubectl get rs
  - run: kubectl rollout resume deployment/web
  - run: kubectl rollout history deployment/web
