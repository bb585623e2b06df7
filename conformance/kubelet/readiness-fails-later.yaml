title: A failing readiness probe takes a Pod out of its Service, and restarts nothing
nodes: 1
images:
  web:1:
    failsAfter: 12
files:
  app.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      labels:
        app: web
    spec:
      containers:
      - name: app
        image: web:1
        readinessProbe:
          httpGet:
            path: /healthz
            port: 8080
          periodSeconds: 2
        ports:
        - containerPort: 8080
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: patient
    spec:
      containers:
      - name: app
        image: web:1
        readinessProbe:
          tcpSocket:
            port: 8080
          periodSeconds: 2
          failureThreshold: 15
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: careful
    spec:
      containers:
      - name: app
        image: ok:1
        readinessProbe:
          httpGet:
            path: /healthz
            port: 8080
          periodSeconds: 4
          successThreshold: 5
          initialDelaySeconds: 2
    ---
    apiVersion: v1
    kind: Service
    metadata:
      name: web
    spec:
      selector:
        app: web
      ports:
      - port: 80
        targetPort: 8080
steps:
- run: kubectl apply -f app.yaml && sleep 8 && kubectl get pods && sleep 20 && kubectl get pods && kubectl get endpointslices -l kubernetes.io/service-name=web -o jsonpath='{.items[0].endpoints[0].conditions}{"\n"}' && kubectl get pod web -o jsonpath='{range .status.conditions[*]}{.type} {.status} {.reason} {.message}{"\n"}{end}' && kubectl get events --field-selector involvedObject.name=patient,type=Warning -o custom-columns=REASON:.reason,MESSAGE:.message --no-headers | sort
