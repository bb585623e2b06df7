version: 1
title:
  en: A Job gives up
  zh-CN: Job 也会放弃
summary:
  en: A Job answers each failure with a new Pod and a longer wait, until backoffLimit is used up.
  zh-CN: 每失败一次，Job 就多等一会儿再建一个新 Pod，直到用完 backoffLimit。
try:
  en: "Set backoffLimit: 0. The first failure is final."
  zh-CN: 把 backoffLimit 改成 0，第一次失败就是最终结果。
  at: "backoffLimit:"
view: timeline
images:
  migrate:1: fails
files:
  job.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: migrate
    spec:
      backoffLimit: 2
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: app
              image: migrate:1
steps:
  - run: kubectl apply -f job.yaml
    narration:
      en: This image always exits with an error. The controller does not try again at once.
      zh-CN: 这个镜像总是出错退出。控制器不会马上重试。
    expect:
      - get: pods
        count: 1
  - run: kubectl wait --for=condition=Failed job/migrate --timeout=90s
    narration:
      en: It waits 10 seconds, and then 20. backoffLimit counts retries, so a limit of 2 means three Pods.
      zh-CN: 它先等 10 秒，再等 20 秒。backoffLimit 数的是重试次数，所以上限为 2 意味着一共三个 Pod。
    expect:
      - get: pods
        count: 3
      - get: job migrate -o jsonpath={.status.failed}
        equals: "3"
