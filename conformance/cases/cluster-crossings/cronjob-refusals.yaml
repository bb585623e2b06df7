title: Commands on a CronJob, a PriorityClass and objects without a name
files:
  nameless.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {generateName: a-}
  revision.yaml: |
    apiVersion: apps/v1
    kind: ControllerRevision
    metadata: {name: a}
    revision: -1
  always.yaml: |
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: always}
    spec:
      schedule: "CRON_TZ=UTC 0 0 1 1 *"
      concurrencyPolicy: forbid
      jobTemplate:
        spec:
          template:
            spec:
              containers: [{name: app, image: busybox}]
steps:
  - kubectl delete -f nameless.yaml; kubectl replace -f nameless.yaml; kubectl apply -f nameless.yaml; kubectl replace --force -f nameless.yaml
  - kubectl create -f revision.yaml; kubectl apply -f always.yaml
  - kubectl create cronjob a --image=busybox --schedule='0 0 * *'; kubectl create cronjob a --image=busybox --schedule='0 25 * * *'; kubectl create cronjob a --image=busybox --schedule='0 0 * * 7'; kubectl create cronjob a --image=busybox --schedule='@midnightly'
  - kubectl create cronjob report --image=busybox --schedule='0 0 1 JAN *' -- sh -c date; kubectl get cj -o wide; kubectl describe cj report
  - kubectl set image cj/report report=busybox:2; kubectl set env cj/report A=b; kubectl set resources cj/report --limits=cpu=1; kubectl rollout restart cj/report; kubectl patch cj report -p '{"spec":{"suspend":true}}'
  - kubectl create job now --from=cj/report; kubectl create job two --from=job/now; kubectl create job three --from=cronjob/report --image=x
  - kubectl delete cj report --cascade=orphan; kubectl get jobs
  - kubectl create priorityclass high --value=1000; kubectl get pc high; kubectl run vip --image=nginx --overrides='{"spec":{"priorityClassName":"none"}}'
  - kubectl create priorityclass low --value=-5 --global-default --description=batch --preemption-policy=Never; kubectl create pc other --global-default; kubectl create pc high; kubectl create pc zero --dry-run=client -o yaml
  - kubectl describe pc low; kubectl get cj --field-selector spec.suspend=true; kubectl get jobs --field-selector status.failed=1; kubectl get rs --field-selector status.replicas=0
