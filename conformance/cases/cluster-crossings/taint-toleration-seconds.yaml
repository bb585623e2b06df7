title: A toleration with a time limit delays an eviction, and removing the taint cancels it
nodes: 1
files:
  all.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: brief
    spec:
      tolerations:
        - key: maintenance
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 6
      containers:
        - name: app
          image: nginx:1.27
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: patient
    spec:
      tolerations:
        - key: maintenance
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 25
      containers:
        - name: app
          image: nginx:1.27
steps:
  - run: kubectl apply -f all.yaml
  - run: kubectl taint node worker-1 maintenance=now:NoExecute
  - run: sleep 7
  - run: kubectl taint node worker-1 maintenance-
  - run: sleep 16
  - run: kubectl get pods
