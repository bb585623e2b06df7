title: Pods that are told to stop first are gone before later ones are Ready
images:
  app:unready: never-ready
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 4
      revisionHistoryLimit: 0
      selector: {matchLabels: {app: web}}
      strategy: {rollingUpdate: {maxSurge: 50%, maxUnavailable: 50%}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: app, image: "app:1"}]
steps:
  - run: kubectl apply -f web.yaml
  - run: kubectl set image deployment/web app=app:unready
  - run: kubectl set image deployment/web app=app:1
