title: Rollouts wait for probes, and a crash loop holds a DaemonSet
nodes: 2
images:
  web:2: {warmUp: 8}
  web:3: {runsFor: 2, exit: 1, warmUp: 60}
files:
  app.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec:
          containers:
          - name: app
            image: web:1
            readinessProbe: {tcpSocket: {port: 80}, periodSeconds: 2}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      minReadySeconds: 6
      progressDeadlineSeconds: 25
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
          - name: app
            image: web:1
            readinessProbe: {tcpSocket: {port: 80}, periodSeconds: 2}
steps:
- run: kubectl apply -f app.yaml && sleep 14 && kubectl get deploy,ds
- run: kubectl set image deploy/web app=web:2 && kubectl set image ds/agent app=web:2 && sleep 6 && kubectl get deploy,ds && sleep 38 && kubectl get deploy,ds
- run: kubectl set image deploy/web app=web:3 && kubectl set image ds/agent app=web:3 && sleep 32 && kubectl get deploy,ds && kubectl rollout status deploy/web
