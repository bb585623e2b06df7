version: 1
title:
  en: "Repair: Pods with nowhere to go"
  zh-CN: 修复：无处可去的 Pod
summary:
  en: The cluster is nearly empty, and the Pods stay Pending.
  zh-CN: 集群几乎是空的，Pod 却一直是 Pending。
try:
  en: Cordon worker-1 instead. The Pods then run on worker-2.
  zh-CN: 改为封锁 worker-1，Pod 就会运行在 worker-2 上。
  at: cordon worker-2
view: nodes
nodes:
  - name: worker-1
  - name: worker-2
    labels:
      disk: fast
files:
  search.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: search
    spec:
      replicas: 2
      selector:
        matchLabels:
          app: search
      template:
        metadata:
          labels:
            app: search
        spec:
          nodeSelector:
            disk: fast
          containers:
            - name: app
              image: nginx:1.27
steps:
  - run: kubectl cordon worker-2
    narration:
      en: Weeks ago, someone prepared a node for maintenance.
      zh-CN: 几周前，有人为了维护而处理过一个节点。
    expect:
      - exit: 0
  - run: kubectl apply -f search.yaml
    narration:
      en: Today the search service is deployed. It needs a fast disk, and does not start.
      zh-CN: 今天部署搜索服务。它需要高速磁盘，却启动不了。
    expect:
      - get: pods --field-selector status.phase=Pending
        count: 2
exercise:
  task:
    en: Get both Pods running, on the node with the fast disk.
    zh-CN: 让两个 Pod 都在带高速磁盘的节点上运行。
  goals:
    - title:
        en: 2 Pods run on worker-2
        zh-CN: 2 个 Pod 运行在 worker-2 上
      get: pods --field-selector status.phase=Running,spec.nodeName=worker-2
      count: 2
  hints:
    - en: Click what is red or amber, and read the Inspector.
      zh-CN: 点击红色或黄色的对象，看看详情里怎么说。
    - en: The scheduler gives a different reason for each node. One of the two was meant to be temporary.
      zh-CN: 调度器对两个节点给出了不同的理由，其中一个本该只是暂时的。
  solution:
    run:
      - kubectl uncordon worker-2
