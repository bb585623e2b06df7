title: A node takes only so many volumes of a driver, and one writer of an iSCSI disk
nodes: 1
files:
  app.yaml: |
    apiVersion: storage.k8s.io/v1
    kind: CSINode
    metadata:
      name: worker-1
    spec:
      drivers:
      - name: disk.example.com
        nodeID: worker-1
        allocatable:
          count: 1
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata:
      name: one
    spec:
      accessModes:
      - ReadWriteOnce
      capacity:
        storage: 1Gi
      csi:
        driver: disk.example.com
        volumeHandle: one
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata:
      name: two
    spec:
      accessModes:
      - ReadWriteOnce
      capacity:
        storage: 1Gi
      csi:
        driver: disk.example.com
        volumeHandle: two
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: one
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 1Gi
      storageClassName: ''
      volumeName: one
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: two
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 1Gi
      storageClassName: ''
      volumeName: two
  first.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: first
    spec:
      volumes:
      - name: v0
        persistentVolumeClaim:
          claimName: one
      containers:
      - name: app
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: writer
    spec:
      volumes:
      - name: disk
        iscsi:
          targetPortal: 192.0.2.5:3260
          iqn: iqn.2001-04.com.example:disk
          lun: 0
          readOnly: false
      containers:
      - name: app
        image: web:1
  second.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: second
    spec:
      volumes:
      - name: v0
        persistentVolumeClaim:
          claimName: two
      containers:
      - name: app
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: sharer
    spec:
      volumes:
      - name: v0
        persistentVolumeClaim:
          claimName: one
      containers:
      - name: app
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: reader
    spec:
      volumes:
      - name: disk
        iscsi:
          targetPortal: 192.0.2.5:3260
          iqn: iqn.2001-04.com.example:disk
          lun: 0
          readOnly: true
      containers:
      - name: app
        image: web:1
steps:
- run: kubectl apply -f app.yaml
- run: kubectl apply -f first.yaml
- run: kubectl apply -f second.yaml
- run: kubectl get pods -o 'custom-columns=NAME:.metadata.name,NODE:.spec.nodeName,WHY:.status.conditions[?(@.type=="PodScheduled")].message'
- run: kubectl delete pod first --wait=false && sleep 3
