title: Jobs with mistaken policies are refused
files:
  jobs.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: a}
    spec:
      successPolicy: {rules: [{succeededCount: 1}]}
      template: {spec: {restartPolicy: Never, containers: [{name: app, image: busybox}]}}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: b}
    spec:
      podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {containerName: main, operator: In, values: [0, 42]}}, {action: FailIndex, onExitCodes: {operator: In, values: [1]}}, {action: Ignore}]}
      podReplacementPolicy: TerminatingOrFailed
      template: {spec: {restartPolicy: Never, containers: [{name: app, image: busybox}]}}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: c}
    spec:
      completionMode: Indexed
      completions: 2
      maxFailedIndexes: 3
      template: {spec: {restartPolicy: Never, containers: [{name: app, image: busybox}]}}
    ---
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: a-name-that-is-much-too-long-for-the-jobs-that-it-would-make}
    spec:
      schedule: "0 0 1 1 *"
      jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: busybox}]}}}}
  held.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: held}
    spec:
      suspend: true
      template: {spec: {restartPolicy: Never, containers: [{name: app, image: busybox}]}}
steps:
  - kubectl apply -f jobs.yaml
  - kubectl apply -f held.yaml
  - kubectl set image job/held app=busybox:2 2>&1 | grep -c immutable
  - kubectl patch job held -p '{"spec":{"suspend":false}}'
  - kubectl patch job held -p '{"spec":{"suspend":true}}'
  - kubectl patch job held -p '{"spec":{"template":{"spec":{"nodeSelector":{"a":"b"}}}}}' 2>&1 | grep -c immutable
