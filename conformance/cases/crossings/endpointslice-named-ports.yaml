title: Named ports split a slice, and publishNotReadyAddresses overrides readiness
files:
  all.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: a
      labels: {app: web}
    spec:
      containers:
        - name: app
          image: nginx:1.27
          ports: [{name: http, containerPort: 8080}]
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: b
      labels: {app: web}
    spec:
      containers:
        - name: app
          image: nginx:1.27
          ports: [{name: http, containerPort: 8080}]
  web.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: web
      labels: {team: x}
    spec:
      selector: {app: web}
      ports:
        - {name: main, port: 80, targetPort: http}
  c.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: c
      labels: {app: web}
    spec:
      containers:
        - name: app
          image: nginx:1.27
          ports: [{name: http, containerPort: 9090}]
steps:
  - run: kubectl apply -f all.yaml
  - run: kubectl apply -f web.yaml
  - run: kubectl apply -f c.yaml
  - run: sim unready pod/a
  - run: kubectl patch service web -p '{"spec":{"publishNotReadyAddresses":true}}'
  - run: kubectl delete pod c
  - run: kubectl label service web team-
  - run: kubectl delete endpointslices -l kubernetes.io/service-name=web
  - run: kubectl delete service web
