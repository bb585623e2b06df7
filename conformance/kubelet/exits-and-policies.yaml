title: The restart policy decides what an exit means
nodes: 1
images:
  done:1: succeeds
  bad:1: fails
  hungry:1:
    runsFor: 1
    exit: OOMKilled
files:
  app.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: done-always
    spec:
      containers:
      - name: app
        image: done:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: done-on-failure
    spec:
      restartPolicy: OnFailure
      containers:
      - name: app
        image: done:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: oom-never
    spec:
      restartPolicy: Never
      containers:
      - name: app
        image: hungry:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: one-of-two
    spec:
      containers:
      - name: app
        image: bad:1
      - name: other
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: mixed-never
    spec:
      restartPolicy: Never
      containers:
      - name: app
        image: bad:1
      - name: other
        image: done:1
steps:
- run: kubectl apply -f app.yaml && sleep 10 && kubectl get pods && kubectl get pods --no-headers -o 'custom-columns=NAME:.metadata.name,PHASE:.status.phase,RESTARTS:.status.containerStatuses[*].restartCount' && kubectl get pod done-on-failure -o jsonpath='{range .status.conditions[*]}{.type} {.status} {.reason} {.message}{"\n"}{end}' && kubectl get pod oom-never -o jsonpath='{range .status.conditions[*]}{.type} {.status} {.reason} {.message}{"\n"}{end}' && kubectl get pod one-of-two -o jsonpath='{range .status.conditions[*]}{.type} {.status} {.reason} {.message}{"\n"}{end}'
