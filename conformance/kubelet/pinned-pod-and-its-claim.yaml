title: A Pod that names its node never gets a volume that waits for the scheduler
nodes: 1
files:
  app.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: data
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 1Gi
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: pinned
    spec:
      volumes:
      - name: conf
        persistentVolumeClaim:
          claimName: data
      nodeName: worker-1
      containers:
      - name: app
        image: web:1
        volumeMounts:
        - name: conf
          mountPath: /conf
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: lacking
    spec:
      volumes:
      - name: conf
        persistentVolumeClaim:
          claimName: absent
      nodeName: worker-1
      containers:
      - name: app
        image: web:1
        volumeMounts:
        - name: conf
          mountPath: /conf
steps:
- run: kubectl apply -f app.yaml && sleep 10 && kubectl get pods && kubectl get events --field-selector involvedObject.name=pinned -o custom-columns=REASON:.reason,MESSAGE:.message --no-headers | sort && kubectl get events --field-selector involvedObject.name=lacking -o custom-columns=REASON:.reason,MESSAGE:.message --no-headers | sort
