title: Scaling away the updated Pods does not complete a partitioned update
files:
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 2
      selector: {matchLabels: {app: db}}
      updateStrategy: {rollingUpdate: {partition: 1}}
      template:
        metadata: {labels: {app: db}}
        spec:
          containers: [{name: app, image: "app:1"}]
steps:
  - run: kubectl apply -f db.yaml
  - run: kubectl set image statefulset/db app=app:2
  - run: kubectl scale statefulset/db --replicas=1
  - run: kubectl delete pod db-0
