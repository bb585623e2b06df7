title: An index is retried after its own delay, and a work queue ends with its first success
images:
  app:fails: fails
  app:runs: runs
files:
  job.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: shard
    spec:
      completions: 1
      parallelism: 1
      completionMode: Indexed
      backoffLimitPerIndex: 1
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: app
              image: app:fails
  queue.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: queue
    spec:
      parallelism: 2
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: app
              image: app:1
  run.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: run
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: app
              image: app:runs
steps:
  - run: kubectl apply -f job.yaml
  - run: sleep 14
  - run: kubectl apply -f queue.yaml
  - run: kubectl get jobs
  - run: kubectl apply -f run.yaml
  - run: kubectl delete job run --cascade=orphan
  - run: kubectl create job late --image=app:runs
  - run: kubectl delete job late
