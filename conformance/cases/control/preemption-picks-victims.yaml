title: Preemption takes the least important Pods, and no more of them than it needs
nodes: 2
files:
  app.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: a-middle
    spec:
      priorityClassName: middle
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
      name: b-low
    spec:
      priorityClassName: low
      nodeName: worker-2
      containers:
      - name: app
        image: web:1
        resources:
          requests:
            cpu: 6
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: b-lowest
    spec:
      nodeName: worker-2
      containers:
      - name: app
        image: web:1
        resources:
          requests:
            cpu: 6
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: b-high
    spec:
      priorityClassName: high
      nodeName: worker-2
      containers:
      - name: app
        image: web:1
        resources:
          requests:
            cpu: 2
  polite.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: polite
    spec:
      priorityClassName: polite
      containers:
      - name: app
        image: web:1
        resources:
          requests:
            cpu: 7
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
            cpu: 7
  huge.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: huge
    spec:
      priorityClassName: high
      containers:
      - name: app
        image: web:1
        resources:
          requests:
            cpu: 20
steps:
- run: kubectl create priorityclass low --value=10 && kubectl create priorityclass middle --value=100 && kubectl create priorityclass high --value=1000 && kubectl create priorityclass polite --value=1000 --preemption-policy=Never
- run: kubectl apply -f app.yaml
- run: kubectl apply -f polite.yaml
- run: kubectl delete pod polite
- run: kubectl apply -f urgent.yaml && sleep 4
- run: kubectl get pods -o custom-columns=NAME:.metadata.name,NODE:.spec.nodeName,NOMINATED:.status.nominatedNodeName
- run: kubectl apply -f huge.yaml
- run: kubectl get events --field-selector reason=Preempted -o custom-columns=ON:.involvedObject.name,TYPE:.type,REASON:.reason,MESSAGE:.message --no-headers | sort
