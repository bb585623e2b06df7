version: 1
title:
  en: Draining a node
  zh-CN: 排空节点
summary:
  en: A drain only closes the node and evicts its Pods; it is their controllers that replace them elsewhere.
  zh-CN: drain 只负责封锁节点、驱逐 Pod；在别处补上 Pod 的，是它们各自的控制器。
try:
  en: >-
    Drain worker-2 as well, in the same command. The Pods are evicted all the same, and their replacements have
    nowhere to go.
  zh-CN: 在同一条命令里把 worker-2 也排空。Pod 照样被驱逐，替补却无处可去。
  at: kubectl drain
view: nodes
nodes: 2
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
      en: The scheduler spreads two Pods over two nodes.
      zh-CN: 调度器把两个 Pod 分散到两个节点上。
    expect:
      - get: pods --sort-by=.spec.nodeName -o jsonpath={.items[*].spec.nodeName}
        equals: worker-1 worker-2
  - run: kubectl drain worker-1
    narration:
      en: No Pod ever moves. One is evicted, the ReplicaSet is one short, and the new Pod finds only one node open.
      zh-CN: Pod 从不搬家：一个被驱逐，ReplicaSet 发现少了一个，新 Pod 只剩一个节点可选。
    expect:
      - get: pods --sort-by=.spec.nodeName -o jsonpath={.items[*].spec.nodeName}
        equals: worker-2 worker-2
  - run: kubectl uncordon worker-1
    narration:
      en: Open the node again. It stays empty, since nothing rebalances Pods that already run.
      zh-CN: 重新开放节点。它仍然是空的，因为没有谁会去重新平衡已经在运行的 Pod。
    expect:
      - get: pods --sort-by=.spec.nodeName -o jsonpath={.items[*].spec.nodeName}
        equals: worker-2 worker-2
