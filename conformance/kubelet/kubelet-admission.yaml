title: A kubelet refuses a Pod that names its node and does not fit there
nodes: 1
files:
  app.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: fits
    spec:
      nodeName: worker-1
      containers:
      - name: app
        image: web:1
        ports:
        - containerPort: 80
          hostPort: 18080
  refused.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: greedy
    spec:
      nodeName: worker-1
      containers:
      - name: app
        image: web:1
        resources:
          requests:
            cpu: '900'
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: port
    spec:
      nodeName: worker-1
      containers:
      - name: app
        image: web:1
        ports:
        - containerPort: 80
          hostPort: 18080
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: selector
    spec:
      nodeSelector:
        disk: ssd
      nodeName: worker-1
      containers:
      - name: app
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: windows
    spec:
      os:
        name: windows
      nodeName: worker-1
      containers:
      - name: app
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: gpu
    spec:
      nodeName: worker-1
      containers:
      - name: app
        image: web:1
        resources:
          limits:
            example.com/gpu: 1
  late.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: late
    spec:
      nodeName: worker-1
      containers:
      - name: app
        image: web:1
steps:
- run: kubectl apply -f app.yaml && kubectl wait --for=condition=Ready pod/fits --timeout=60s
- run: kubectl apply -f refused.yaml && sleep 8 && kubectl get pods && kubectl get pods port selector windows gpu --no-headers -o 'custom-columns=NAME:.metadata.name,PHASE:.status.phase,MESSAGE:.status.message' && kubectl get events --field-selector involvedObject.name=selector -o custom-columns=REASON:.reason,MESSAGE:.message --no-headers | sort && kubectl get events --field-selector involvedObject.name=greedy -o custom-columns=REASON:.reason --no-headers | sort
- run: kubectl taint node worker-1 dedicated=db:NoSchedule && sleep 3 && kubectl apply -f late.yaml && sleep 6 && kubectl get pod late
