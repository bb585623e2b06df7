title: An Indexed Job gives each Pod its index, and a success policy ends one early
files:
  all.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: shard
    spec:
      completions: 3
      parallelism: 2
      completionMode: Indexed
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: app
              image: app:1
  early.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: early
    spec:
      completions: 4
      parallelism: 1
      completionMode: Indexed
      successPolicy:
        rules:
          - succeededCount: 2
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: app
              image: app:1
steps:
  - run: kubectl apply -f all.yaml
  - run: kubectl get jobs
  - run: kubectl apply -f early.yaml
  - run: kubectl get jobs
  - run: kubectl delete job shard
