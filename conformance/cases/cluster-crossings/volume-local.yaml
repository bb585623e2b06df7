title: Local volumes wait for their Pod, and tie it to a node
nodes: 2
files:
  storage.yaml: |
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: local}
    provisioner: kubernetes.io/no-provisioner
    volumeBindingMode: WaitForFirstConsumer
    allowVolumeExpansion: true
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: disk}
    spec:
      storageClassName: local
      accessModes: [ReadWriteOnce]
      capacity: {storage: 5Gi}
      local: {path: /mnt/disk}
      nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-2]}]}]}}
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 2
      selector: {matchLabels: {app: db}}
      template:
        metadata: {labels: {app: db}}
        spec:
          containers: [{name: app, image: postgres}]
      volumeClaimTemplates:
        - metadata: {name: data}
          spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
steps:
  - kubectl apply -f storage.yaml
  - kubectl apply -f db.yaml
  - kubectl get pod db-1 -o jsonpath='{.status.conditions[0].message}'; kubectl get pv; kubectl describe sc local standard
  - kubectl drain worker-2
  - kubectl get pod db-0 -o jsonpath='{.status.conditions[0].message}'; kubectl uncordon worker-2
  - kubectl patch pvc data-db-1 -p '{"spec":{"resources":{"requests":{"storage":"4Gi"}}}}' 2>&1 | head -1; kubectl patch pv disk -p '{"spec":{"volumeMode":"Block"}}'
  - kubectl delete pv disk --wait=false; kubectl get pv
  - kubectl delete sts db; kubectl delete pvc --all
