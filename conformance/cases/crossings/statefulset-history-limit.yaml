title: Unused revisions are pruned, and minReadySeconds paces an update
files:
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: db
    spec:
      replicas: 2
      serviceName: db
      revisionHistoryLimit: 1
      selector:
        matchLabels:
          app: db
      template:
        metadata:
          labels:
            app: db
        spec:
          containers:
            - name: app
              image: db:1
steps:
  - run: kubectl apply -f db.yaml
  - run: kubectl set image sts/db app=db:2
  - run: kubectl set image sts/db app=db:3
  - run: kubectl rollout history sts/db
  - run: kubectl patch sts db -p '{"spec":{"minReadySeconds":1}}'
  - run: kubectl rollout undo sts/db
  - run: kubectl rollout status sts/db
  - run: kubectl rollout history sts/db
