version: 1
title:
  en: Three ways to delete
  zh-CN: 三种级联删除
summary:
  en: An owner can go before its dependents, after them, or without them.
  zh-CN: 同样是删除：所有者可以先走，可以后走，也可以独自离开。
try:
  en: >-
    Add finalizers: [example.com/hold] to the metadata of the Pod template. Only foreground deletion keeps the
    Deployment waiting.
  zh-CN: "在 Pod 模板的 metadata 里加上 finalizers: [example.com/hold]。只有前台删除会让 Deployment 一直等下去。"
  at: "    metadata:"
view: timeline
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
      en: A Deployment owns a ReplicaSet, which owns two Pods.
      zh-CN: 一个 Deployment 拥有一个 ReplicaSet，后者拥有两个 Pod。
    expect:
      - get: pods
        count: 2
variants:
  - title: --cascade=background
    steps:
      - run: kubectl delete deployment web --cascade=background --wait=false
        narration:
          en: The owner goes first. The collector removes what it left.
          zh-CN: 所有者先消失，垃圾回收器再清理它留下的对象。
        expect:
          - get: deployments,replicasets,pods
            count: 0
  - title: --cascade=foreground
    steps:
      - run: kubectl delete deployment web --cascade=foreground --wait=false
        narration:
          en: Each owner waits for its dependents, and goes last.
          zh-CN: 每一层所有者都等附属对象消失，自己最后才走。
        expect:
          - get: deployments,replicasets,pods
            count: 0
  - title: --cascade=orphan
    steps:
      - run: kubectl delete deployment web --cascade=orphan --wait=false
        narration:
          en: The ReplicaSet loses its owner, and keeps its Pods.
          zh-CN: ReplicaSet 失去所有者，但仍然拥有它的 Pod。
        expect:
          - get: deployments
            count: 0
          - get: replicasets,pods
            count: 3
