title: An ephemeral claim goes with its Pod, and a claim whose volume is forced away is Lost
files:
  pod.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: scratch
    spec:
      containers:
        - name: app
          image: nginx:1.27
      volumes:
        - name: tmp
          ephemeral:
            volumeClaimTemplate:
              spec:
                accessModes: [ReadWriteOnce]
                resources: {requests: {storage: 1Gi}}
  disk.yaml: |
    apiVersion: v1
    kind: PersistentVolume
    metadata:
      name: disk
    spec:
      capacity: {storage: 5Gi}
      accessModes: [ReadWriteOnce]
      hostPath: {path: /data}
  claim.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: data
    spec:
      storageClassName: ''
      volumeName: disk
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 1Gi}}
steps:
  - run: kubectl apply -f pod.yaml
  - run: kubectl delete pod scratch
  - run: kubectl apply -f disk.yaml
  - run: kubectl apply -f claim.yaml
  - run: kubectl delete pv disk --wait=false
  - run: kubectl patch pv disk --type=json -p '[{"op":"remove","path":"/metadata/finalizers"}]'
  - run: kubectl get pvc
