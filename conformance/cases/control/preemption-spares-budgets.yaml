title: Preemption prefers a node where it breaks no disruption budget
nodes: 2
files:
  app.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: guarded
      labels:
        app: db
    spec:
      nodeName: worker-1
      containers:
      - name: app
        image: web:1
        resources:
          requests:
            cpu: 14
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: other
    spec:
      priorityClassName: middle
      nodeName: worker-2
      containers:
      - name: app
        image: web:1
        resources:
          requests:
            cpu: 14
    ---
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: db
    spec:
      minAvailable: 1
      selector:
        matchLabels:
          app: db
  urgent.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: urgent
    spec:
      priorityClassName: high
      containers:
      - name: app
        image: web:1
        resources:
          requests:
            cpu: 10
  second.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: second
    spec:
      priorityClassName: high
      containers:
      - name: app
        image: web:1
        resources:
          requests:
            cpu: 10
steps:
- run: kubectl create priorityclass low --value=10 && kubectl create priorityclass middle --value=100 && kubectl create priorityclass high --value=1000
- run: kubectl apply -f app.yaml
- run: kubectl apply -f urgent.yaml && sleep 4
- run: kubectl get pods -o custom-columns=NAME:.metadata.name,NODE:.spec.nodeName,NOMINATED:.status.nominatedNodeName
- run: kubectl apply -f second.yaml && sleep 4
- run: kubectl get pods -o custom-columns=NAME:.metadata.name,NODE:.spec.nodeName,NOMINATED:.status.nominatedNodeName
