title: The Pods of a deleted node are collected, and their workloads replace them
nodes: 2
files:
  all.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: db
    spec:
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
              image: mysql:8.0
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: bare
    spec:
      containers:
        - name: app
          image: nginx:1.27
steps:
  - run: kubectl cordon worker-2
  - run: kubectl apply -f all.yaml
  - run: kubectl uncordon worker-2
  - run: kubectl delete node worker-1
  - run: sleep 75
  - run: kubectl get pods
