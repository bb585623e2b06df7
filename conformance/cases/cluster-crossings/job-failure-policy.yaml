title: A failure policy fails a Job or an index at the first bad exit code
images:
  app:fails: fails
files:
  job.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: strict
    spec:
      podFailurePolicy:
        rules:
          - action: FailJob
            onExitCodes:
              operator: In
              values:
                - 1
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: app
              image: app:fails
  index.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: shard
    spec:
      completions: 2
      parallelism: 2
      completionMode: Indexed
      backoffLimitPerIndex: 3
      podFailurePolicy:
        rules:
          - action: FailIndex
            onExitCodes:
              operator: NotIn
              values:
                - 2
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: app
              image: app:fails
  most.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: most
    spec:
      completions: 4
      parallelism: 1
      completionMode: Indexed
      backoffLimitPerIndex: 0
      maxFailedIndexes: 1
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: app
              image: app:fails
steps:
  - run: kubectl apply -f job.yaml
  - run: kubectl apply -f index.yaml
  - run: kubectl apply -f most.yaml
  - run: kubectl get jobs
