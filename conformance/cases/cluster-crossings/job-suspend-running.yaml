title: Suspending a Job or lowering its parallelism deletes Pods without counting them as failed
images:
  app:runs: runs
files:
  job.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: work
    spec:
      completions: 5
      parallelism: 3
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: app
              image: app:runs
steps:
  - run: kubectl apply -f job.yaml
  - run: kubectl patch job work -p '{"spec":{"parallelism":2}}'
  - run: kubectl patch job work -p '{"spec":{"suspend":true}}'
  - run: kubectl get jobs
  - run: kubectl patch job work -p '{"spec":{"suspend":false}}'
  - run: kubectl delete job work --cascade=foreground
