title: A failed startup or liveness probe stops the container, and the restart policy decides what follows
nodes: 1
images:
  web:1: never-ready
  deaf:1:
    warmUp: 1000
    stopsIn: 1000
files:
  app.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: startup
    spec:
      containers:
      - name: app
        image: web:1
        startupProbe:
          httpGet:
            path: /healthz
            port: 8080
          periodSeconds: 4
          failureThreshold: 4
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: never
    spec:
      restartPolicy: Never
      containers:
      - name: app
        image: web:1
        livenessProbe:
          httpGet:
            path: /healthz
            port: 8080
          periodSeconds: 2
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: on-failure
    spec:
      restartPolicy: OnFailure
      containers:
      - name: app
        image: web:1
        livenessProbe:
          httpGet:
            path: /healthz
            port: 8080
          periodSeconds: 4
          failureThreshold: 4
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: stubborn
    spec:
      restartPolicy: Never
      containers:
      - name: app
        image: deaf:1
        livenessProbe:
          httpGet:
            path: /healthz
            port: 8080
          periodSeconds: 2
          terminationGracePeriodSeconds: 4
steps:
- run: kubectl apply -f app.yaml && sleep 24 && kubectl get pods --no-headers -o 'custom-columns=NAME:.metadata.name,PHASE:.status.phase,RESTARTS:.status.containerStatuses[0].restartCount,LAST:.status.containerStatuses[0].lastState.terminated.exitCode,END:.status.containerStatuses[0].state.terminated.exitCode' && kubectl get events --field-selector reason=Killing -o custom-columns=POD:.involvedObject.name,MESSAGE:.message --no-headers | sort
