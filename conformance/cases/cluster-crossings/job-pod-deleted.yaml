title: A deleted Pod counts as a failure of its Job, unless a policy ignores disruptions
nodes: 1
images:
  app:runs: runs
files:
  a.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: plain
    spec:
      backoffLimit: 0
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: app
              image: app:runs
  b.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: calm
    spec:
      backoffLimit: 0
      podFailurePolicy:
        rules:
          - action: Ignore
            onPodConditions:
              - type: DisruptionTarget
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: app
              image: app:runs
steps:
  - run: kubectl apply -f a.yaml
  - run: kubectl delete pod -l job-name=plain
  - run: kubectl apply -f b.yaml
  - run: kubectl drain worker-1
  - run: sleep 12
  - run: kubectl uncordon worker-1
  - run: kubectl get jobs
