version: 1
title:
  en: A Job counts successes
  zh-CN: Job 数的是成功次数
summary:
  en: A Job starts Pods, a few at a time, until enough of them have succeeded.
  zh-CN: Job 每次启动几个 Pod，直到成功的数量足够为止。
try:
  en: "Set parallelism: 5. Only three Pods start, since no more than three successes are needed."
  zh-CN: 把 parallelism 改成 5。只会启动三个 Pod，因为总共只需要成功三次。
  at: "parallelism:"
view: timeline
files:
  job.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: resize
    spec:
      completions: 3
      parallelism: 2
      ttlSecondsAfterFinished: 20
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: app
              image: resize:1
steps:
  - run: kubectl apply -f job.yaml
    narration:
      en: Three Pods must succeed, and two may run at a time. The second round needs only one.
      zh-CN: 需要三个 Pod 成功，同时最多运行两个。第二轮只需要再来一个。
    expect:
      - get: job resize -o jsonpath={.status.succeeded}
        equals: "3"
  - run: kubectl get pods
    narration:
      en: Finished Pods are neither replaced nor deleted. They stay, so that you can read their logs.
      zh-CN: 结束的 Pod 既不会被替换，也不会被删除。它们留在那里，方便你查看日志。
    expect:
      - output: Completed
  - run: sleep 22
    narration:
      en: >-
        ttlSecondsAfterFinished is what clears them away: the TTL controller deletes the Job, and its Pods go with it.
      zh-CN: 负责收尾的是 ttlSecondsAfterFinished：时间一到，TTL 控制器删除 Job，Pod 随之被回收。
    expect:
      - get: jobs,pods
        count: 0
