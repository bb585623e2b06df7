version: 1
title:
  en: Scale, replace and delete
  zh-CN: 扩容、补位与删除
summary:
  en: >-
    Whatever you do, the ReplicaSet controller does one subtraction: active minus desired. No node has the label
    that these Pods ask for, and Pending Pods count too.
  zh-CN: 无论你做什么，ReplicaSet 控制器都只做一道减法：活跃数减期望数。没有节点带有这些 Pod 要求的标签，而 Pending 的 Pod 同样算数。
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
    narration:
      en: Ask for two replicas. They will find no node, but creating Pods and placing them are different jobs.
      zh-CN: 先要两个副本。它们找不到节点，不过创建 Pod 和调度 Pod 本来就是两件事。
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
      en: >-
        Delete in the foreground. The mark travels down from the Deployment, and objects vanish from the bottom up.
      zh-CN: 前台删除：删除标记从 Deployment 向下传递，对象则自下而上依次消失。
    expect:
      - get: deployments,replicasets,pods
        count: 0
