title: A Deployment that adopts an older ReplicaSet gets its new Pod before the old one is told to stop
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 1}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: app, image: "app:2"}]}
steps:
  - run: kubectl create deployment web --image=app:1
  - run: kubectl delete deployment web --cascade=orphan
  - run: kubectl apply -f web.yaml
