title: A LimitRange fills in what a container leaves out
nodes: 1
files:
  app.yaml: |
    apiVersion: v1
    kind: LimitRange
    metadata:
      name: sizes
    spec:
      limits:
      - type: Container
        default:
          cpu: 500m
          memory: 256Mi
        defaultRequest:
          cpu: 100m
  pods.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: bare
    spec:
      initContainers:
      - name: setup
        image: setup:1
      containers:
      - name: app
        image: web:1
      - name: second
        image: web:1
        resources:
          limits:
            memory: 64Mi
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: stated
    spec:
      containers:
      - name: app
        image: web:1
        resources:
          requests:
            cpu: 200m
            memory: 32Mi
          limits:
            cpu: '1'
            memory: 1Gi
  over.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: over
    spec:
      containers:
      - name: app
        image: web:1
        resources:
          requests:
            cpu: 700m
steps:
- run: kubectl apply -f app.yaml
- run: kubectl apply -f pods.yaml
- run: kubectl apply -f over.yaml
- run: kubectl create quota total --hard=requests.cpu=4,limits.memory=4Gi
- run: kubectl create deployment web --image=web:1
- run: kubectl describe limitrange sizes
