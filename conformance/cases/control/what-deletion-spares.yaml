title: Some objects may not be deleted, and some keep their dependents unless told otherwise
nodes: 1
files:
  app.yaml: |
    apiVersion: v1
    kind: ReplicationController
    metadata:
      name: old
    spec:
      replicas: 1
      selector:
        app: old
      template:
        metadata:
          labels:
            app: old
        spec:
          containers:
          - name: app
            image: web:1
    ---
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
- run: kubectl delete priorityclass system-node-critical
- run: kubectl delete --raw /api/v1/namespaces/default/replicationcontrollers/old > /dev/null
- run: kubectl delete --raw /apis/apps/v1/namespaces/default/deployments/web > /dev/null
- run: kubectl get pods
- run: kubectl delete --raw /api/v1/namespaces/default/pods/absent
- run: kubectl create configmap note && kubectl delete --raw /api/v1/namespaces/default/configmaps/note
