title: A Deployment that is born paused has no history, and a finalizer outlasts its forced replacement
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      finalizers: [example.com/hold]
    spec:
      paused: true
      selector:
        matchLabels: {app: web}
        matchExpressions:
          - {key: app, operator: In, values: [web, shop]}
          - {key: canary, operator: DoesNotExist}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: app, image: nginx}]}
steps:
  - run: kubectl create -f web.yaml
  - run: |
      kubectl describe deployment web | grep -v CreationTimestamp
      kubectl rollout history deployment/web --revision=1
      kubectl rollout history deployment/web --revision=1 -o name
      kubectl expose deployment web --port=80
      kubectl delete deployment web --now --force
  - run: kubectl replace --force -f web.yaml --timeout=2s
