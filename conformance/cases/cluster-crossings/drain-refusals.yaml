title: Drain refuses Pods without a controller, with local storage or of a DaemonSet until it is told to go on
nodes: 1
files:
  all.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: bare
    spec:
      containers:
        - name: app
          image: nginx:1.27
    ---
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: agent
    spec:
      selector:
        matchLabels:
          app: agent
      template:
        metadata:
          labels:
            app: agent
        spec:
          containers:
            - name: app
              image: agent:1
    ---
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: cache
    spec:
      serviceName: cache
      selector:
        matchLabels:
          app: cache
      template:
        metadata:
          labels:
            app: cache
        spec:
          volumes:
            - name: tmp
              emptyDir: {}
          containers:
            - name: app
              image: redis:7
steps:
  - run: kubectl apply -f all.yaml
  - run: kubectl drain worker-1 --ignore-daemonsets --force --delete-emptydir-data --dry-run=client --pod-selector=app=cache
  - run: kubectl drain worker-1
  - run: kubectl drain worker-1 --ignore-daemonsets --force --pod-selector=!app
  - run: kubectl drain worker-1 --ignore-daemonsets --delete-emptydir-data --disable-eviction
  - run: kubectl drain
  - run: kubectl drain nowhere
  - run: kubectl uncordon worker-1
