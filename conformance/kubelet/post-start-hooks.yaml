title: A postStart hook holds its container back, and a failed one stops it
nodes: 1
images:
  cold:1: never-ready
  web:1: runs
files:
  app.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: slow
    spec:
      containers:
      - name: app
        image: web:1
        lifecycle:
          postStart:
            sleep:
              seconds: 12
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: failing
    spec:
      restartPolicy: Never
      containers:
      - name: app
        image: cold:1
        lifecycle:
          postStart:
            exec:
              command:
              - warm
              - up
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: passing
    spec:
      containers:
      - name: app
        image: web:1
        lifecycle:
          postStart:
            exec:
              command:
              - 'true'
steps:
- run: kubectl apply -f app.yaml && sleep 7 && kubectl get pods && sleep 11 && kubectl get pods && kubectl get events --field-selector involvedObject.name=failing,type=Warning -o custom-columns=REASON:.reason,MESSAGE:.message --no-headers | sort && kubectl get events --field-selector involvedObject.name=failing -o custom-columns=REASON:.reason --no-headers | sort
