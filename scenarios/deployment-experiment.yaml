version: 1
title:
  en: Scale, replace and delete
  zh-CN: 扩容、补位与删除
summary:
  en: "Whatever you do, the ReplicaSet controller does one subtraction: active Pods minus desired Pods."
  zh-CN: 无论你做什么，ReplicaSet 控制器都只做一道减法：活跃的 Pod 数减去期望的副本数。
try:
  en: Scale to --replicas=1 instead of 3. The difference turns positive, and a Pod is deleted.
  zh-CN: 把 --replicas=3 改成 1。差值变成正数，于是有一个 Pod 被删除。
  at: --replicas=3
files:
  demo.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: controller-demo
    spec:
      replicas: 2
      selector:
        matchLabels:
          app: controller-demo
      template:
        metadata:
          labels:
            app: controller-demo
        spec:
          containers:
            - name: app
              image: registry.k8s.io/pause:3.10
          nodeSelector:
            example.com/nowhere: "true"
steps:
  - run: kubectl apply -f demo.yaml
    detail: brief
    narration:
      en: >-
        Ask for two replicas. No node has the label that they select, so they stay Pending. They count as active all
        the same.
      zh-CN: 先要两个副本。没有节点带有它们要求的标签，所以它们一直是 Pending，而 Pending 的 Pod 照样算作活跃。
    expect:
      - get: pods
        count: 2
  - run: kubectl scale deployment/controller-demo --replicas=3
    narration:
      en: "Scaling leaves the template alone, so no new ReplicaSet is made: the existing one grows."
      zh-CN: 扩容不改变模板，所以不会有新的 ReplicaSet，只是现有的那个变大。
    expect:
      - get: pods
        count: 3
      - get: replicasets
        count: 1
  - run: kubectl delete pod $(kubectl get pods -o jsonpath='{.items[0].metadata.name}')
    narration:
      en: >-
        Delete one Pod by hand. The Deployment controller need not step in: the ReplicaSet controller is one short,
        and makes another.
      zh-CN: 手动删掉一个 Pod。Deployment 控制器不必出手：ReplicaSet 控制器发现少了一个，就再建一个。
    expect:
      - get: pods
        count: 3
  - run: kubectl delete deployment controller-demo --cascade=foreground
    narration:
      en: Delete in the foreground. The mark travels down from the Deployment, and objects vanish from the bottom up.
      zh-CN: 前台删除：删除标记从 Deployment 向下传递，对象则自下而上依次消失。
    expect:
      - get: deployments,replicasets,pods
        count: 0
