title: A volume may name several zones, under the old label too
nodes:
- name: worker-1
  labels:
    topology.kubernetes.io/zone: a
- name: worker-2
  labels:
    topology.kubernetes.io/zone: b
files:
  app.yaml: |
    apiVersion: v1
    kind: PersistentVolume
    metadata:
      name: two
      labels:
        topology.kubernetes.io/zone: b__c
    spec:
      accessModes:
      - ReadWriteOnce
      capacity:
        storage: 1Gi
      hostPath:
        path: /mnt/two
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata:
      name: old
      labels:
        failure-domain.beta.kubernetes.io/zone: a
    spec:
      accessModes:
      - ReadWriteOnce
      capacity:
        storage: 1Gi
      hostPath:
        path: /mnt/old
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata:
      name: far
      labels:
        topology.kubernetes.io/region: east
    spec:
      accessModes:
      - ReadWriteOnce
      capacity:
        storage: 1Gi
      hostPath:
        path: /mnt/far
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
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: old
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 1Gi
      storageClassName: ''
      volumeName: old
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: far
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 1Gi
      storageClassName: ''
      volumeName: far
  pods.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: two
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
      name: old
    spec:
      volumes:
      - name: v0
        persistentVolumeClaim:
          claimName: old
      containers:
      - name: app
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: far
    spec:
      volumes:
      - name: v0
        persistentVolumeClaim:
          claimName: far
      containers:
      - name: app
        image: web:1
steps:
- run: kubectl apply -f app.yaml
- run: kubectl apply -f pods.yaml
- run: kubectl get pods -o 'custom-columns=NAME:.metadata.name,NODE:.spec.nodeName,WHY:.status.conditions[?(@.type=="PodScheduled")].message'
