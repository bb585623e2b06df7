title: A preemptor keeps the room that its victim is still leaving
nodes: 1
images:
  slow:1: slow-to-stop
files:
  app.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: slow
    spec:
      priorityClassName: low
      terminationGracePeriodSeconds: 14
      containers:
      - name: app
        image: slow:1
        resources:
          requests:
            cpu: 12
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
            cpu: 14
  small.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: small
    spec:
      containers:
      - name: app
        image: web:1
        resources:
          requests:
            cpu: 3
steps:
- run: kubectl create priorityclass low --value=10 && kubectl create priorityclass middle --value=100 && kubectl create priorityclass high --value=1000
- run: kubectl apply -f app.yaml
- run: kubectl apply -f urgent.yaml
- run: kubectl get pods -o custom-columns=NAME:.metadata.name,NODE:.spec.nodeName,NOMINATED:.status.nominatedNodeName
- run: kubectl apply -f small.yaml
- run: sleep 14
- run: kubectl get pods -o custom-columns=NAME:.metadata.name,NODE:.spec.nodeName,NOMINATED:.status.nominatedNodeName
