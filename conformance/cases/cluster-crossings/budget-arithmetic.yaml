title: A budget counts against the replicas of the workloads that own its Pods
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 5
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
  - run: kubectl create pdb half --selector=app=web --min-available=50%
  - run: kubectl create pdb one --selector=app=web --max-unavailable=1
  - run: kubectl create pdb none --selector=app=db --min-available=2
  - run: kubectl get pdb
  - run: kubectl scale deployment web --replicas=2
  - run: kubectl get pdb
  - run: kubectl create pdb bad --selector=app=web
  - run: kubectl create pdb bad --min-available=1
