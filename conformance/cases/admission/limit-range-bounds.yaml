title: A LimitRange refuses what is too small, too large or too uneven
nodes: 1
files:
  app.yaml: |
    apiVersion: v1
    kind: LimitRange
    metadata:
      name: each
    spec:
      limits:
      - type: Container
        min:
          memory: 32Mi
        max:
          memory: 1Gi
        maxLimitRequestRatio:
          memory: 4
      - type: PersistentVolumeClaim
        min:
          storage: 1Gi
        max:
          storage: 10Gi
  pods.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: small
    spec:
      containers:
      - name: app
        image: web:1
        resources:
          requests:
            memory: 16Mi
          limits:
            memory: 20Mi
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: large
    spec:
      containers:
      - name: app
        image: web:1
        resources:
          limits:
            memory: 2Gi
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: uneven
    spec:
      containers:
      - name: app
        image: web:1
        resources:
          requests:
            memory: 100Mi
          limits:
            memory: 450Mi
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: both
    spec:
      containers:
      - name: app
        image: web:1
        resources:
          requests:
            memory: 16Mi
          limits:
            memory: 2Gi
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: in-init
    spec:
      initContainers:
      - name: setup
        image: setup:1
        resources:
          limits:
            memory: 3Gi
      containers:
      - name: app
        image: web:1
  claims.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: tiny
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 100Mi
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: huge
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 1Ti
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: fine
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 2Gi
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
          - name: app
            image: web:1
            resources:
              limits:
                memory: 2Gi
  whole.yaml: |
    apiVersion: v1
    kind: LimitRange
    metadata:
      name: whole
    spec:
      limits:
      - type: Pod
        min:
          cpu: 100m
        max:
          cpu: '1'
        maxLimitRequestRatio:
          memory: 2
  sums.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: silent
    spec:
      containers:
      - name: app
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: sum
    spec:
      containers:
      - name: app
        image: web:1
        resources:
          limits:
            cpu: 600m
            memory: 1Gi
      - name: second
        image: web:1
        resources:
          limits:
            cpu: 600m
            memory: 1Gi
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: fits
    spec:
      containers:
      - name: app
        image: web:1
        resources:
          limits:
            cpu: 600m
            memory: 1Gi
steps:
- run: kubectl apply -f app.yaml
- run: kubectl apply -f pods.yaml
- run: kubectl apply -f claims.yaml
- run: kubectl apply -f web.yaml
- run: kubectl get deployment web -o jsonpath='{.status.conditions[?(@.type=="ReplicaFailure")].reason}'
- run: kubectl delete deployment web && kubectl delete limitrange each
- run: kubectl apply -f whole.yaml
- run: kubectl apply -f sums.yaml
