title: A CronJob starts the run that is due, unless it is suspended or its last run forbids that
nodes: 1
images:
  run:1: runs
files:
  app.yaml: |
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: tick
    spec:
      schedule: 0 0 1 1 *
      jobTemplate:
        metadata:
          labels:
            team: data
        spec:
          template:
            spec:
              restartPolicy: Never
              containers:
              - name: app
                image: task:1
    ---
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: long
    spec:
      schedule: 0 0 1 1 *
      concurrencyPolicy: Forbid
      jobTemplate:
        metadata:
          labels:
            team: data
        spec:
          template:
            spec:
              restartPolicy: Never
              containers:
              - name: app
                image: run:1
    ---
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: paused
    spec:
      schedule: 0 0 1 1 *
      suspend: true
      jobTemplate:
        metadata:
          labels:
            team: data
        spec:
          template:
            spec:
              restartPolicy: Never
              containers:
              - name: app
                image: task:1
steps:
- run: kubectl apply -f app.yaml
- run: kubectl patch cronjob tick --subresource=status --type=merge -p '{"status":{"lastScheduleTime":"2025-06-01T00:00:00Z"}}' && sleep 4
- run: kubectl patch cronjob long --subresource=status --type=merge -p '{"status":{"lastScheduleTime":"2025-06-01T00:00:00Z"}}'
- run: kubectl patch cronjob long --subresource=status --type=merge -p '{"status":{"lastScheduleTime":"2025-06-01T00:00:00Z"}}'
- run: kubectl patch cronjob paused --subresource=status --type=merge -p '{"status":{"lastScheduleTime":"2025-06-01T00:00:00Z"}}'
- run: kubectl get jobs
- run: kubectl patch cronjob paused -p '{"spec":{"suspend":false}}' && sleep 4
- run: kubectl get events --field-selector involvedObject.kind=CronJob -o custom-columns=ON:.involvedObject.name,TYPE:.type,REASON:.reason --no-headers | sort
