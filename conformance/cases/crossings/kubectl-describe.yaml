title: Descriptions of configuration, a Service with endpoints, and a namespace
files:
  web.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, labels: {app: web}}
    spec:
      containers:
        - {name: app, image: nginx, ports: [{name: http, containerPort: 8080}]}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      labels: {app: web, tier: front}
      annotations: {note: "two\nlines"}
    data: {mode: fast, script: "a\nb\n"}
    binaryData: {blob: AAEC}
steps:
  - run: kubectl apply -f web.yaml && kubectl create secret generic login --from-literal=user=admin
  - run: kubectl expose pod web --port=80 --target-port=http --name=front
  - run: kubectl describe service front; kubectl describe configmap sett; kubectl describe secret/login ns/default sa/default
  - run: kubectl describe pod missing
