title: The commands that a diagnosis offers work on real Kubernetes too
nodes: 1
images:
  app:bad: pull-fails
files:
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 2
      selector: {matchLabels: {app: db}}
      updateStrategy: {type: OnDelete}
      template:
        metadata: {labels: {app: db}}
        spec:
          containers: [{name: app, image: "app:1"}]
  user.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec: {storageClassName: "", accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: gated}
    spec:
      schedulingGates: [{name: example.com/queue}]
      containers: [{name: app, image: "app:1"}]
  volume.yaml: |
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: default-data}
    spec:
      accessModes: [ReadWriteOnce]
      capacity: {storage: 1Gi}
      hostPath: {path: /mnt/default-data}
      claimRef: {namespace: default, name: data, uid: "$(kubectl get pvc data -o jsonpath={.metadata.uid})"}
steps:
  - run: kubectl apply -f user.yaml
  - run: kubectl patch pod/gated --type=merge -p '{"spec":{"schedulingGates":null}}'
  - run: kubectl create -f volume.yaml
  - run: kubectl create quota few --hard=pods=2
  - run: kubectl apply -f db.yaml && sleep 12
  - run: kubectl patch resourcequota/few --type=merge -p '{"spec":{"hard":{"pods":"3"}}}' && sleep 1 && kubectl annotate statefulset/db retry=1 --overwrite
  - run: kubectl delete quota few && kubectl set image statefulset/db app=app:bad
  - run: kubectl patch statefulset/db --type=merge -p '{"spec":{"updateStrategy":{"type":"RollingUpdate"}}}'
  - run: kubectl rollout undo statefulset/db && kubectl delete pod/db-1 --wait=false
  - run: kubectl patch pod gated -p '{"metadata":{"finalizers":["example.com/hold"]}}' && kubectl delete pod gated --wait=false
  - run: kubectl patch pod/gated --type=merge -p '{"metadata":{"finalizers":null}}'
