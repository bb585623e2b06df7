title: Parallel Pods and claims that go with a scale-down and a foreground delete
files:
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: db
    spec:
      replicas: 3
      serviceName: db
      podManagementPolicy: Parallel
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
      volumeClaimTemplates:
        - metadata:
            name: data
          spec:
            accessModes: [ReadWriteOnce]
            resources:
              requests:
                storage: 1Gi
steps:
  - run: kubectl apply -f db.yaml
  - run: kubectl patch sts db -p '{"spec":{"persistentVolumeClaimRetentionPolicy":{"whenScaled":"Delete","whenDeleted":"Delete"}}}'
  - run: kubectl scale sts db --replicas=1
  - run: kubectl get pvc -o name
  - run: kubectl delete sts db --cascade=foreground
  - run: kubectl get pvc,pv -o name
