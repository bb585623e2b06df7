title: A ReplicationController adopts, scales, and is orphaned
files:
  rc.yaml: |
    apiVersion: v1
    kind: ReplicationController
    metadata:
      name: old
    spec:
      replicas: 2
      template:
        metadata:
          labels:
            app: old
        spec:
          containers:
            - name: app
              image: nginx:1.27
  pod.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: stray
      labels: {app: old}
    spec:
      containers:
        - name: app
          image: nginx:1.27
steps:
  - run: kubectl apply -f pod.yaml
  - run: kubectl apply -f rc.yaml
  - run: kubectl scale rc old --replicas=3
  - run: kubectl get rc
  - run: kubectl delete rc old --cascade=orphan
  - run: kubectl apply -f rc.yaml
  - run: kubectl delete rc old
