version: 1
title:
  en: A rollout with a bad image
  zh-CN: 镜像有误，更新卡住
summary:
  en: A rollout whose new Pod never becomes Ready stops where it is, and nothing rolls it back for you.
  zh-CN: 新 Pod 一直不就绪，更新就停在原地，也没有谁会替你回滚。
try:
  en: "Set maxUnavailable: 100%. The same typo now takes every old Pod down."
  zh-CN: 把 maxUnavailable 改成 100%，同一个笔误就会让所有旧 Pod 下线。
  at: "maxUnavailable:"
images:
  nginx:1.288: pull-fails
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 2
      progressDeadlineSeconds: 20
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
              image: nginx:1.27
steps:
  - run: kubectl apply -f web.yaml
    detail: brief
    narration:
      en: Start with a Deployment of two Pods.
      zh-CN: 先运行一个有两个 Pod 的 Deployment。
    expect:
      - get: pods
        count: 2
  - run: kubectl set image deployment/web app=nginx:1.288
    narration:
      en: A typo in the tag. The new Pod cannot start, so no old one may go, and users notice nothing.
      zh-CN: 镜像标签写错了。新 Pod 起不来，旧 Pod 就一个也不能删，用户毫无察觉。
    expect:
      - get: pods
        count: 3
      - get: deployment web -o jsonpath={.status.availableReplicas}
        equals: "2"
  - run: kubectl rollout status deployment/web
    narration:
      en: The progress deadline passes. That changes a condition and fails this command, and nothing more.
      zh-CN: 进度期限到了。结果只是一条 condition 变了，这条命令以失败告终，仅此而已。
    expect:
      - exit: 1
      - output: exceeded its progress deadline
      - get: pods
        count: 3
  - run: kubectl rollout undo deployment/web
    narration:
      en: Going back is up to you. The old Pods never stopped, so only the broken one is deleted.
      zh-CN: 回滚得你自己来。旧 Pod 从未停过，所以只需删掉坏的那个。
    expect:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: nginx:1.27 nginx:1.27
