title: Jobs made by hand from a CronJob count against its history
files:
  cron.yaml: |
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: yearly
    spec:
      schedule: 0 0 29 2 *
      successfulJobsHistoryLimit: 1
      jobTemplate:
        spec:
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: app
                  image: app:1
steps:
  - run: kubectl apply -f cron.yaml
  - run: kubectl create job one --from=cronjob/yearly
  - run: kubectl create job two --from=cronjob/yearly
  - run: kubectl get cronjobs,jobs
  - run: kubectl delete cronjob yearly
