title: A new image restarts that container alone, whatever the restart policy
nodes: 1
images:
  web:1: runs
  web:2: runs
  web:404: pull-fails
files:
  app.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
    spec:
      containers:
      - name: app
        image: web:1
      - name: other
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: once
    spec:
      restartPolicy: Never
      containers:
      - name: app
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: broken
    spec:
      containers:
      - name: app
        image: web:1
steps:
- run: kubectl apply -f app.yaml && kubectl wait --for=condition=Ready pods --all --timeout=60s
- run: kubectl set image pod/web pod/once app=web:2 && kubectl set image pod/broken app=web:404 && sleep 9 && kubectl get pods --no-headers -o 'custom-columns=NAME:.metadata.name,PHASE:.status.phase,RESTARTS:.status.containerStatuses[*].restartCount,READY:.status.containerStatuses[*].ready,IMAGE:.status.containerStatuses[*].image' && kubectl get events --field-selector reason=Killing -o custom-columns=POD:.involvedObject.name,MESSAGE:.message --no-headers | sort
