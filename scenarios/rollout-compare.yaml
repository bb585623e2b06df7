version: 1
title:
  en: RollingUpdate or Recreate
  zh-CN: RollingUpdate 与 Recreate
summary:
  en: RollingUpdate keeps serving by running two versions at once; Recreate never runs two, and so has a gap.
  zh-CN: RollingUpdate 让两个版本并存，服务不中断；Recreate 从不让它们并存，代价是一段空档。
try:
  en: Update both to nginx:broken, which cannot be pulled. One side keeps its old Pods, and the other is left with none.
  zh-CN: 把两边都更新到拉取不到的 nginx:broken。一边保住了旧 Pod，另一边一个也不剩。
  at: app=nginx:1.28
view: timeline
images:
  nginx:broken: pull-fails
files:
  rolling.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 2
      strategy:
        type: RollingUpdate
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
  recreate.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 2
      strategy:
        type: Recreate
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
variants:
  - title: RollingUpdate
    steps:
      - run: kubectl apply -f rolling.yaml
        detail: brief
        narration:
          en: Two Pods, with the default strategy.
          zh-CN: 两个 Pod，使用默认策略。
        expect:
          - get: pods
            count: 2
      - run: kubectl set image deployment/web app=nginx:1.28
        narration:
          en: A new Pod must be Ready before an old one goes. Two are available throughout.
          zh-CN: 新 Pod 就绪之后，旧 Pod 才会被删除。始终有两个可用。
        expect:
          - get: pods -o jsonpath={.items[*].spec.containers[0].image}
            equals: nginx:1.28 nginx:1.28
  - title: Recreate
    steps:
      - run: kubectl apply -f recreate.yaml
        detail: brief
        narration:
          en: The same two Pods, with Recreate.
          zh-CN: 同样两个 Pod，策略是 Recreate。
        expect:
          - get: pods
            count: 2
      - run: kubectl set image deployment/web app=nginx:1.28
        narration:
          en: Every old Pod must be gone before a new one starts. For a moment, nothing serves.
          zh-CN: 旧 Pod 全部消失之后，新 Pod 才会启动。中间有一段时间无人服务。
        expect:
          - get: pods -o jsonpath={.items[*].spec.containers[0].image}
            equals: nginx:1.28 nginx:1.28
