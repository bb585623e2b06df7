title: A claim deleted under a Pod that waits for a node is made again only once the scheduler has another reason to look
nodes: 1
files:
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      selector: {matchLabels: {app: db}}
      template:
        metadata: {labels: {app: db}}
        spec: {containers: [{name: app, image: postgres}]}
      volumeClaimTemplates:
        - metadata: {name: data}
          spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
steps:
  - run: kubectl cordon worker-1
  - run: kubectl apply -f db.yaml
  - run: kubectl delete pvc data-db-0
  - run: sleep 10; kubectl get pvc
  - run: kubectl uncordon worker-1; sleep 10
