title: The hook and the signal share one grace period, at whose end a container is killed
nodes: 1
images:
  deaf:1: slow-to-stop
  drains:1:
    stopsIn: 6
  cold:1: never-ready
files:
  app.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: deaf
      finalizers:
      - example.com/hold
    spec:
      terminationGracePeriodSeconds: 10
      containers:
      - name: app
        image: deaf:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: drains
      finalizers:
      - example.com/hold
    spec:
      containers:
      - name: app
        image: drains:1
        lifecycle:
          preStop:
            sleep:
              seconds: 5
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: too-slow
      finalizers:
      - example.com/hold
    spec:
      terminationGracePeriodSeconds: 10
      containers:
      - name: app
        image: drains:1
        lifecycle:
          preStop:
            sleep:
              seconds: 8
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: quick
      finalizers:
      - example.com/hold
    spec:
      containers:
      - name: app
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: bad-hook
      finalizers:
      - example.com/hold
    spec:
      containers:
      - name: app
        image: cold:1
        lifecycle:
          preStop:
            exec:
              command:
              - drain
steps:
- run: kubectl apply -f app.yaml && kubectl wait --for=condition=Ready pods --all --timeout=60s
- run: kubectl delete pods --all --wait=false && sleep 6 && kubectl get pods && sleep 12 && kubectl get pods && kubectl get pods --no-headers -o 'custom-columns=NAME:.metadata.name,PHASE:.status.phase,EXIT:.status.containerStatuses[0].state.terminated.exitCode' && kubectl get pod quick -o jsonpath='{range .status.conditions[*]}{.type} {.status} {.reason} {.message}{"\n"}{end}' && kubectl get pod deaf -o jsonpath='{range .status.conditions[*]}{.type} {.status} {.reason} {.message}{"\n"}{end}' && kubectl get events --field-selector involvedObject.name=bad-hook,type=Warning -o custom-columns=REASON:.reason,MESSAGE:.message --no-headers | sort
