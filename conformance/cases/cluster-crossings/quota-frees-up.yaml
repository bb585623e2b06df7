title: A Job waits under a quota, and finished Pods do not count against it
files:
  job.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: work
    spec:
      completions: 2
      parallelism: 1
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: app
              image: app:1
  pvc.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: data
    spec:
      accessModes:
        - ReadWriteOnce
      resources:
        requests:
          storage: 2Gi
steps:
  - run: kubectl create quota few --hard=pods=1,count/pods=5,requests.storage=3Gi,standard.storageclass.storage.k8s.io/persistentvolumeclaims=1
  - run: kubectl apply -f job.yaml
  - run: kubectl apply -f pvc.yaml
  - run: kubectl describe quota few
  - run: kubectl create deployment web --image=nginx --replicas=2
  - run: kubectl delete deployment web
  - run: kubectl patch quota few -p '{"spec":{"hard":{"pods":"3"}}}'
