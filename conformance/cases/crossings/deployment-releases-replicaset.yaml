title: A relabelled ReplicaSet is released with its Pods, and its name forces a collision
files:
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
              image: nginx:1.27
steps:
  - run: kubectl apply -f web.yaml
  - run: kubectl label rs -l app=web app=kept --overwrite
  - run: kubectl get deployment web
  - run: kubectl delete deployment web
  - run: kubectl get rs,pods -o custom-columns=KIND:.kind,OWNER:.metadata.ownerReferences[0].kind
