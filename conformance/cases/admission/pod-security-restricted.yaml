title: The restricted level asks every container to give up its privileges
nodes: 1
files:
  app.yaml: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels:
        pod-security.kubernetes.io/enforce: restricted
    ---
    apiVersion: v1
    kind: Namespace
    metadata:
      name: soft
      labels:
        pod-security.kubernetes.io/warn: restricted
    ---
    apiVersion: v1
    kind: Namespace
    metadata:
      name: old
      labels:
        pod-security.kubernetes.io/enforce: restricted
        pod-security.kubernetes.io/enforce-version: v1.21
  pods.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: plain
    spec:
      initContainers:
      - name: setup
        image: setup:1
      containers:
      - name: app
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: good
    spec:
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: app
        image: web:1
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: root
    spec:
      securityContext:
        runAsNonRoot: true
        runAsUser: 0
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: app
        image: web:1
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          runAsUser: 0
          runAsNonRoot: false
          seccompProfile:
            type: Unconfined
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: adds
    spec:
      volumes:
      - name: share
        nfs:
          server: nfs.example
          path: /
      - name: root
        hostPath:
          path: /
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: app
        image: web:1
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            add:
            - NET_BIND_SERVICE
            - CHOWN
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
steps:
- run: kubectl apply -f app.yaml
- run: kubectl apply -f pods.yaml -n shop
- run: kubectl apply -f web.yaml -n soft
- run: kubectl apply -f web.yaml -n shop
- run: kubectl run plain --image=web:1 -n soft
- run: kubectl run plain --image=web:1 -n old
- run: kubectl set image pod/plain plain=web:2 -n soft
- run: kubectl label pod plain a=b -n soft
- run: kubectl scale deployment web --replicas=2 -n soft
- run: kubectl label deployment web a=b -n soft
