title: The newest default class wins, then the first by name, also by the beta annotation and for an earlier claim
files:
  classes.yaml: |
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata:
      name: tin
      annotations: {storageclass.kubernetes.io/is-default-class: "true"}
    provisioner: kubereel.example/disk
    volumeBindingMode: WaitForFirstConsumer
    ---
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata:
      name: iron
      annotations: {storageclass.kubernetes.io/is-default-class: "true"}
    provisioner: kubereel.example/disk
    volumeBindingMode: WaitForFirstConsumer
  beta.yaml: |
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata:
      name: zinc
      annotations: {storageclass.beta.kubernetes.io/is-default-class: "true"}
    provisioner: kubereel.example/disk
    volumeBindingMode: WaitForFirstConsumer
  early.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: early}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  middle.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: middle}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  late.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: late}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
steps:
  - run: kubectl annotate storageclass standard storageclass.kubernetes.io/is-default-class-
  - run: kubectl create -f early.yaml
  # A claim that has no class is looked at every 15 seconds.
  - run: kubectl create -f classes.yaml && sleep 17
  - run: kubectl create -f middle.yaml
  - run: kubectl create -f beta.yaml
  - run: kubectl create -f late.yaml && kubectl get storageclass,pvc
  - run: kubectl annotate storageclass standard storageclass.kubernetes.io/is-default-class=true
