title: A foreign Pod holds a name that the StatefulSet needs, and a matching one is adopted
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
  pod.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: db-1
      labels: {app: other}
    spec:
      containers:
        - name: app
          image: nginx:1.27
steps:
  - run: kubectl apply -f pod.yaml
  - run: kubectl apply -f db.yaml
  - run: kubectl get pods
  - run: kubectl delete pod db-1
  - run: sleep 8
  - run: kubectl get pods
  - run: kubectl label pod db-2 app=debug --overwrite
  - run: kubectl label pod db-2 app=db --overwrite
  - run: kubectl get sts
