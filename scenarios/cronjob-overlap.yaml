version: 1
title:
  en: A CronJob that overruns
  zh-CN: CronJob 没跑完怎么办
summary:
  en: >-
    A CronJob makes one Job for each time on its schedule, and under Forbid a run that is due waits for the one
    before.
  zh-CN: CronJob 为每个计划时间创建一个 Job；在 Forbid 策略下，到点的那一次要等上一次结束。
try:
  en: "Set concurrencyPolicy: Allow, the default. The Jobs pile up, one more each minute."
  zh-CN: 把 concurrencyPolicy 改成默认的 Allow，Job 会每分钟多堆一个。
  at: "concurrencyPolicy:"
view: timeline
images:
  backup:1: runs
files:
  backup.yaml: |
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: backup
    spec:
      schedule: "* * * * *"
      concurrencyPolicy: Forbid
      jobTemplate:
        spec:
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: app
                  image: backup:1
steps:
  - run: kubectl apply -f backup.yaml
    narration:
      en: A backup is due every minute. Until the first minute is up, there is nothing to do.
      zh-CN: 每分钟备份一次。第一分钟到来之前，什么也不用做。
    expect:
      - get: jobs
        count: 0
  - run: sleep 60
    detail: brief
    narration:
      en: The CronJob controller creates a Job, and the Job controller a Pod. This backup hangs, and never finishes.
      zh-CN: CronJob 控制器创建 Job，Job 控制器再创建 Pod。这次备份卡住了，一直不结束。
    expect:
      - get: jobs
        count: 1
  - run: sleep 120
    narration:
      en: Two more runs fall due. Forbid lets neither start.
      zh-CN: 又有两次到点了，Forbid 一次也不放行。
    expect:
      - get: jobs
        count: 1
  - run: kubectl delete jobs --all
    narration:
      en: Delete the Job that hangs. The latest missed run starts at once, and the other is dropped.
      zh-CN: 删掉卡住的 Job。最近错过的那一次立刻补上，更早的那次就不补了。
    expect:
      - get: jobs -o jsonpath={.items[*].metadata.name}
        equals: backup-29453763
