title: What each kind of probe reports when it fails
nodes: 1
images:
  web:1:
    warmUp: 3600
files:
  app.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: exec
    spec:
      containers:
      - name: app
        image: web:1
        readinessProbe:
          exec:
            command:
            - check
          periodSeconds: 2
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: named
    spec:
      containers:
      - name: app
        image: web:1
        ports:
        - name: http
          containerPort: 8080
        readinessProbe:
          httpGet:
            path: /healthz
            port: http
          periodSeconds: 2
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: unnamed
    spec:
      containers:
      - name: app
        image: ok:1
        readinessProbe:
          httpGet:
            path: /healthz
            port: metrics
          periodSeconds: 2
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: secure
    spec:
      containers:
      - name: app
        image: web:1
        readinessProbe:
          httpGet:
            path: ready?full=1
            port: 8443
            scheme: HTTPS
          periodSeconds: 2
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: rpc
    spec:
      containers:
      - name: app
        image: web:1
        readinessProbe:
          grpc:
            port: 9000
          periodSeconds: 2
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: no-probe
    spec:
      containers:
      - name: app
        image: web:1
steps:
- run: kubectl apply -f app.yaml && sleep 14 && kubectl get pods && kubectl get events --field-selector involvedObject.name=exec,type=Warning -o custom-columns=REASON:.reason,MESSAGE:.message --no-headers | sort && kubectl get events --field-selector involvedObject.name=named,type=Warning -o custom-columns=REASON:.reason,MESSAGE:.message --no-headers | sort && kubectl get events --field-selector involvedObject.name=unnamed,type=Warning -o custom-columns=REASON:.reason,MESSAGE:.message --no-headers | sort && kubectl get events --field-selector involvedObject.name=secure,type=Warning -o custom-columns=REASON:.reason,MESSAGE:.message --no-headers | sort && kubectl get events --field-selector involvedObject.name=rpc,type=Warning -o custom-columns=REASON:.reason,MESSAGE:.message --no-headers | sort
