title: A sidecar starts first, counts for readiness, and stops last
nodes: 1
images:
  warm:1:
    warmUp: 13
  cold:1: never-ready
  drains:1:
    stopsIn: 8
files:
  app.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: gated
    spec:
      initContainers:
      - name: proxy
        image: warm:1
        restartPolicy: Always
        startupProbe:
          httpGet:
            path: /healthz
            port: 8080
          periodSeconds: 1
          failureThreshold: 60
      - name: setup
        image: setup:1
      containers:
      - name: app
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: unready
    spec:
      initContainers:
      - name: proxy
        image: cold:1
        restartPolicy: Always
        readinessProbe:
          httpGet:
            path: /healthz
            port: 8080
          periodSeconds: 2
      containers:
      - name: app
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: last
      finalizers:
      - example.com/hold
    spec:
      initContainers:
      - name: proxy
        image: drains:1
        restartPolicy: Always
      containers:
      - name: app
        image: drains:1
steps:
- run: kubectl apply -f app.yaml && sleep 8 && kubectl get pods && kubectl get pod gated -o jsonpath='{range .status.conditions[*]}{.type} {.status} {.reason} {.message}{"\n"}{end}' && sleep 14 && kubectl get pods && kubectl get pod unready -o jsonpath='{range .status.conditions[*]}{.type} {.status} {.reason} {.message}{"\n"}{end}'
- run: kubectl delete pod last --wait=false && sleep 12 && kubectl get pod last --no-headers -o 'custom-columns=NAME:.metadata.name,PHASE:.status.phase' && sleep 10 && kubectl get pod last --no-headers -o 'custom-columns=NAME:.metadata.name,PHASE:.status.phase,SIDECAR:.status.initContainerStatuses[0].state.terminated.reason'
