title: A Job is applied again, resized and replaced
images: {work: runs}
files:
  job.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: migrate}
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: app, image: busybox}]
  queue.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: queue}
    spec:
      parallelism: 3
      template:
        spec:
          restartPolicy: Never
          containers: [{name: app, image: busybox}]
  shards.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: shards}
    spec:
      completionMode: Indexed
      completions: 3
      parallelism: 3
      suspend: true
      template:
        spec:
          restartPolicy: Never
          containers: [{name: app, image: work}]
steps:
  - kubectl apply -f job.yaml -f queue.yaml
  - kubectl get jobs -o wide --no-headers | wc -l; kubectl get jobs; kubectl scale job migrate --replicas=2; kubectl rollout restart job/migrate; kubectl rollout status job/migrate
  - kubectl patch job migrate -p '{"spec":{"completions":2}}'; kubectl patch job migrate -p '{"spec":{"suspend":true}}'
  - kubectl delete pods --field-selector=status.phase==Succeeded -o name | wc -l; kubectl delete jobs --field-selector status.successful=3
  - kubectl replace --force -f job.yaml
  - kubectl patch job migrate -p '{"spec":{"ttlSecondsAfterFinished":0}}'
  - kubectl apply -f shards.yaml; kubectl patch job shards -p '{"spec":{"template":{"spec":{"nodeSelector":{"kubernetes.io/hostname":"worker-2"}}}}}'
  - kubectl patch job shards -p '{"spec":{"suspend":false}}'
  - kubectl patch job shards -p '{"spec":{"completions":2}}'; kubectl patch job shards -p '{"spec":{"completions":2,"parallelism":2}}'
  - kubectl label pod -l batch.kubernetes.io/job-completion-index=1 batch.kubernetes.io/controller-uid- -o name | wc -l
  - kubectl patch job shards -p '{"spec":{"activeDeadlineSeconds":1}}'
  - kubectl get jobs; kubectl wait --for=condition=complete job/shards --timeout=1s
  - kubectl delete job shards --cascade=foreground
