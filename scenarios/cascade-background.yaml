version: 1
title:
  en: Background deletion
  zh-CN: 后台级联删除
summary:
  en: By default the owner goes at once, and the garbage collector then finds what it left.
  zh-CN: 默认情况下，所有者立即消失，垃圾回收器随后清理它留下的对象。
try:
  en: >-
    Delete replicasets --all instead of the Deployment. The Pods are collected, and the Deployment makes everything
    again.
  zh-CN: 不删 Deployment，改成 delete replicasets --all。Pod 会被回收，而 Deployment 又把一切重建出来。
  at: kubectl delete deployment
controls:
  - {label: --cascade, sets: --cascade=, in: steps, choices: [background, foreground, orphan]}
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 2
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
      en: Build three levels. Each line in the graph is an ownerReference, which the dependent holds, not the owner.
      zh-CN: 先建好三层对象。图中每条线都是一条 ownerReference，它写在附属对象上，而不是所有者上。
    expect:
      - get: pods
        count: 2
  - run: kubectl delete deployment web --cascade=background
    narration:
      en: >-
        Delete the Deployment. kubectl returns at once, while references that point at nothing lead the collector
        down, level by level.
      zh-CN: 删除 Deployment。kubectl 立刻返回，而悬空的引用带着垃圾回收器一层层往下清理。
    expect:
      - get: deployments,replicasets,pods
        count: 0
exercise:
  task:
    en: Change the last step so that the Deployment goes and its Pods keep running.
    zh-CN: 修改最后一步，让 Deployment 消失，而它的 Pod 继续运行。
  goals:
    - title:
        en: no Deployment
        zh-CN: 没有 Deployment
      get: deployments
      count: 0
    - title:
        en: its Pods still run
        zh-CN: 它的 Pod 仍在运行
      get: pods -l app=web --field-selector status.phase=Running
      count: 2
  hints:
    - en: "--cascade has three values: background, foreground, and one that leaves the dependents alone."
      zh-CN: --cascade 有三个取值：background、foreground，还有一个不去动附属对象。
  solution:
    edit:
      - replace: --cascade=background
        with: --cascade=orphan
