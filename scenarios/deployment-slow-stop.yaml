version: 1
title:
  en: More Pods than maxSurge allows
  zh-CN: Pod 比 maxSurge 允许的还多
summary:
  en: A terminating Pod no longer counts, so Pods that are slow to stop pile up beyond the surge limit.
  zh-CN: 正在终止的 Pod 不再计数，所以停得慢的 Pod 会越积越多，超出 maxSurge 的上限。
try:
  en: "Set terminationGracePeriodSeconds: 1. The old Pods are gone before you can list them."
  zh-CN: 把 terminationGracePeriodSeconds 改成 1，还没来得及查看，旧 Pod 就已经消失了。
  at: "terminationGracePeriodSeconds:"
view: timeline
images:
  worker:1: slow-to-stop
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 2
      strategy:
        rollingUpdate:
          maxSurge: 1
          maxUnavailable: 0
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
            - name: app
              image: worker:1
          terminationGracePeriodSeconds: 30
steps:
  - run: kubectl apply -f web.yaml
    detail: brief
    narration:
      en: Two replicas and a maxSurge of 1 seem to promise three Pods at most. This image needs 30 seconds to stop.
      zh-CN: 两个副本，maxSurge 为 1，看起来最多只会有三个 Pod。不过这个镜像要 30 秒才能停下。
    expect:
      - get: pods
        count: 2
  - run: kubectl set image deployment/web app=worker:2
    narration:
      en: The rollout moves on as soon as an old Pod is marked for deletion, without waiting for it to stop.
      zh-CN: 旧 Pod 一被标记删除，更新就继续往下走，并不等它停止。
    expect:
      - get: pods
        count: 4
  - run: kubectl get pods
    narration:
      en: The rollout is complete, and four Pods hold their CPU and memory.
      zh-CN: 更新已经完成，占着 CPU 和内存的 Pod 却有四个。
    expect:
      - output: Terminating
  - run: sleep 30
    narration:
      en: Only when the grace period is over are there two again.
      zh-CN: 宽限期结束之后，才回到两个。
    expect:
      - get: pods
        count: 2
