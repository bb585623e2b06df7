title: Recreate waits out a grace period, and a scale to zero and back starts no rollout
images:
  app:slow: slow-to-stop
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 2
      strategy:
        type: Recreate
      revisionHistoryLimit: 0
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
              image: app:slow
          terminationGracePeriodSeconds: 6
steps:
  - run: kubectl apply -f web.yaml
  - run: kubectl set image deployment/web app=app:2
  - run: sleep 8
  - run: kubectl scale deployment web --replicas=0
  - run: kubectl set image deployment/web app=app:3
  - run: kubectl scale deployment web --replicas=1
  - run: kubectl get rs
