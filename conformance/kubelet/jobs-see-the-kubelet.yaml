title: A Job's failure policy and deadline see what the kubelet reports
nodes: 1
images:
  oom:1: {runsFor: 2, exit: OOMKilled}
  bad:1: {runsFor: 2, exit: 42}
  long:1: {runsFor: 300, stopsIn: 1}
files:
  app.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: policy}
    spec:
      podFailurePolicy:
        rules: [{action: FailJob, onExitCodes: {containerName: prepare, operator: In, values: [42]}}]
      template:
        spec:
          restartPolicy: Never
          initContainers: [{name: prepare, image: "bad:1"}]
          containers: [{name: app, image: "long:1"}]
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: memory}
    spec:
      backoffLimit: 1
      template:
        spec:
          restartPolicy: Never
          containers: [{name: app, image: "oom:1"}]
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: overdue}
    spec:
      backoffLimit: 0
      template:
        spec:
          restartPolicy: Never
          activeDeadlineSeconds: 5
          containers: [{name: app, image: "long:1"}]
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: unpulled}
    spec:
      activeDeadlineSeconds: 8
      template:
        spec:
          restartPolicy: OnFailure
          containers: [{name: app, image: "absent:1", imagePullPolicy: Never}]
steps:
- run: kubectl apply -f app.yaml && sleep 40 && kubectl get jobs && kubectl get pods && kubectl get jobs -o custom-columns='NAME:.metadata.name,FAILED:.status.failed,REASONS:.status.conditions[*].reason'
