title: A Pod that is deleted before it runs, or between its crashes, ends at once
nodes: 1
images:
  web:404: pull-fails
  long:1: runs
  bad:1: fails
files:
  app.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: no-image
      finalizers:
      - example.com/hold
    spec:
      containers:
      - name: app
        image: web:404
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: no-mount
      finalizers:
      - example.com/hold
    spec:
      volumes:
      - name: conf
        configMap:
          name: absent
      containers:
      - name: app
        image: web:1
        volumeMounts:
        - name: conf
          mountPath: /conf
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: in-init
      finalizers:
      - example.com/hold
    spec:
      initContainers:
      - name: setup
        image: long:1
      containers:
      - name: app
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: crashing
      finalizers:
      - example.com/hold
    spec:
      containers:
      - name: app
        image: bad:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: overdue
    spec:
      activeDeadlineSeconds: 5
      containers:
      - name: app
        image: web:404
steps:
- run: kubectl apply -f app.yaml && sleep 8 && kubectl delete pods no-image no-mount in-init crashing --wait=false && sleep 22 && kubectl get pods && kubectl get pods --no-headers -o 'custom-columns=NAME:.metadata.name,PHASE:.status.phase,REASON:.status.reason,END:.status.containerStatuses[0].state.terminated.reason,CODE:.status.containerStatuses[0].state.terminated.exitCode'
