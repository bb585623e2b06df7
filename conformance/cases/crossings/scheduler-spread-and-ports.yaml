title: Topology spread, host ports and Pod affinity leave Pods Pending with the real reasons
files:
  ports.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: ports
    spec:
      replicas: 4
      selector:
        matchLabels:
          app: ports
      template:
        metadata:
          labels:
            app: ports
        spec:
          containers:
            - name: app
              image: nginx:1.27
              ports: [{containerPort: 80, hostPort: 8080}]
  spread.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: spread
    spec:
      replicas: 2
      selector:
        matchLabels:
          app: spread
      template:
        metadata:
          labels:
            app: spread
        spec:
          containers:
            - name: app
              image: nginx:1.27
          topologySpreadConstraints:
            - maxSkew: 1
              topologyKey: zone
              whenUnsatisfiable: DoNotSchedule
              labelSelector: {matchLabels: {app: spread}}
  near.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: near
    spec:
      containers:
        - name: app
          image: nginx:1.27
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector: {matchLabels: {app: spread}}
steps:
  - run: kubectl apply -f ports.yaml
  - run: kubectl apply -f spread.yaml
  - run: kubectl apply -f near.yaml
  - run: kubectl label node worker-1 zone=a
  - run: sleep 3
  - run: kubectl scale deployment ports --replicas=3
