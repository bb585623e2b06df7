title: A new level warns of the Pods that are there, and leaves them running
nodes: 1
files:
  app.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: plain
    spec:
      containers:
      - name: app
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: twin
    spec:
      containers:
      - name: app
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: third
    spec:
      containers:
      - name: app
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: host
    spec:
      hostPID: true
      containers:
      - name: app
        image: web:1
steps:
- run: kubectl create namespace shop
- run: kubectl apply -f app.yaml -n shop
- run: kubectl label namespace shop pod-security.kubernetes.io/enforce=baseline
- run: kubectl label namespace shop pod-security.kubernetes.io/enforce=restricted --overwrite
- run: kubectl get pods -n shop
- run: kubectl label namespace shop pod-security.kubernetes.io/warn=strict
- run: kubectl label namespace shop pod-security.kubernetes.io/enforce-version=1.30
- run: kubectl label namespace shop pod-security.kubernetes.io/level=baseline
- run: kubectl set image pod/host app=web:2 -n shop
- run: kubectl label namespace shop pod-security.kubernetes.io/enforce=privileged --overwrite
