version: 1
title:
  en: A rolling update
  zh-CN: 滚动更新
summary:
  en: A new template gets a new ReplicaSet, which grows as fast as the old one may shrink.
  zh-CN: 新模板对应一个新的 ReplicaSet，它一边扩大，旧的一边缩小。
try:
  en: "Set maxSurge: 100%. All three new Pods start at once, beside the old ones."
  zh-CN: 把 maxSurge 改成 100%，三个新 Pod 会在旧 Pod 旁边同时启动。
  at: "maxSurge:"
controls:
  - {label: maxSurge, sets: "maxSurge:", choices: [0%, 25%, 50%, 100%]}
  - {label: maxUnavailable, sets: "maxUnavailable:", choices: [0%, 25%, 50%, 100%]}
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 3
      strategy:
        rollingUpdate:
          maxSurge: 25%
          maxUnavailable: 25%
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
              image: nginx:1.27
steps:
  - run: kubectl apply -f web.yaml
    detail: brief
    narration:
      en: Start with three Pods of the old version.
      zh-CN: 先运行三个旧版本的 Pod。
    expect:
      - get: pods
        count: 3
  - run: kubectl set image deployment/web app=nginx:1.28
    narration:
      en: >-
        Change the image. 25% of 3 rounds up for maxSurge and down for maxUnavailable: at most four Pods, at least
        three available.
      zh-CN: 更换镜像。3 的 25%，maxSurge 向上取整为 1，maxUnavailable 向下取整为 0：Pod 最多四个，可用的不少于三个。
    expect:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: nginx:1.28 nginx:1.28 nginx:1.28
  - run: kubectl get replicasets
    narration:
      en: The old ReplicaSet stays, with no Pods. It is what kubectl rollout undo would go back to.
      zh-CN: 旧 ReplicaSet 还在，只是没有 Pod 了。kubectl rollout undo 回到的就是它。
    expect:
      - get: replicasets
        count: 2
