title: A StatefulSet deleted in the foreground makes its revision again while its Pods stop
files:
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: db
    spec:
      replicas: 3
      serviceName: db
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
              image: nginx:1.27
steps:
  - run: kubectl apply -f db.yaml
  - run: kubectl delete sts db --cascade=foreground
  - run: kubectl apply -f db.yaml
  - run: kubectl scale sts db --replicas=1
  - run: kubectl delete sts db --cascade=foreground
