title: A failing init container is restarted with back-off, and the Pod stays Pending
nodes: 1
images:
  bad:1: fails
files:
  app.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
    spec:
      initContainers:
      - name: first
        image: setup:1
      - name: migrate
        image: bad:1
      containers:
      - name: app
        image: web:1
steps:
- run: kubectl apply -f app.yaml && sleep 9 && kubectl get pods && kubectl get pod web -o jsonpath='{range .status.conditions[*]}{.type} {.status} {.reason} {.message}{"\n"}{end}' && sleep 16 && kubectl get pods --no-headers -o 'custom-columns=NAME:.metadata.name,PHASE:.status.phase,RESTARTS:.status.initContainerStatuses[*].restartCount,LAST:.status.initContainerStatuses[1].lastState.terminated.exitCode' && kubectl get events --field-selector involvedObject.name=web,type=Warning -o custom-columns=REASON:.reason,MESSAGE:.message --no-headers | sort
- run: kubectl set image pod/web migrate=setup:1 && kubectl wait --for=condition=Ready pod/web --timeout=90s && kubectl get pods --no-headers -o 'custom-columns=NAME:.metadata.name,RESTARTS:.status.initContainerStatuses[*].restartCount'
