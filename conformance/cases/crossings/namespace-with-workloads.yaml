title: A namespace goes with its StatefulSet, Pods and claims
files:
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: db
    spec:
      replicas: 1
      serviceName: db
      selector:
        matchLabels:
          app: db
      template:
        metadata:
          labels:
            app: db
        spec:
          containers:
            - name: app
              image: nginx:1.27
          terminationGracePeriodSeconds: 2
      volumeClaimTemplates:
        - metadata:
            name: data
          spec:
            accessModes: [ReadWriteOnce]
            resources:
              requests:
                storage: 1Gi
steps:
  - run: kubectl create namespace shop
  - run: kubectl apply -n shop -f db.yaml
  - run: kubectl delete namespace shop
  - run: kubectl get pv,namespaces -o name
