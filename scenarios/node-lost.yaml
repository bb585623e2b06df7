version: 1
title:
  en: A node falls silent
  zh-CN: 节点失联
summary:
  en: "The Pods of a lost node are replaced only after two waits: one for its heartbeat, and one for their toleration."
  zh-CN: 失联节点上的 Pod 要经过两段等待才会被替换：先等心跳，再等容忍期。
try:
  en: "Set tolerationSeconds: 300, the default. The node is back in time, and no Pod is replaced."
  zh-CN: 把 tolerationSeconds 改成默认的 300。节点及时恢复，没有 Pod 被替换。
  at: "tolerationSeconds:"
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
          tolerations:
            - key: node.kubernetes.io/unreachable
              operator: Exists
              effect: NoExecute
              tolerationSeconds: 40
steps:
  - run: kubectl apply -f web.yaml
    detail: brief
    narration:
      en: One Pod on each node. They put up with an unreachable node for 40 seconds, where the default is 300.
      zh-CN: 每个节点一个 Pod。它们能容忍节点失联 40 秒，默认值是 300 秒。
    expect:
      - get: pods --sort-by=.spec.nodeName -o jsonpath={.items[*].spec.nodeName}
        equals: worker-1 worker-2
  - run: sim stop node/worker-1
    narration:
      en: worker-1 loses power. Nobody is told, and its Pod still looks Ready.
      zh-CN: worker-1 断电了。没有人得到通知，它的 Pod 看上去依然就绪。
    expect:
      - get: deployment web -o jsonpath={.status.readyReplicas}
        equals: "2"
  - run: sleep 68
    narration:
      en: >-
        After 50 seconds without a heartbeat, the node is marked and tainted. Its Pod is no longer Ready, but still
        counts as a replica.
      zh-CN: 50 秒没有心跳之后，节点被标记并加上污点。它的 Pod 不再就绪，但仍然算一个副本。
    expect:
      - get: pods
        count: 2
      - get: deployment web -o jsonpath={.status.readyReplicas}
        equals: "1"
  - run: sleep 40
    narration:
      en: >-
        The toleration runs out. The Pod is deleted and replaced, but stays Terminating: only its kubelet can confirm
        that it has stopped.
      zh-CN: 容忍期结束，Pod 被删除并得到替补。但它停在 Terminating：只有它的 kubelet 才能确认它已经停止。
    expect:
      - get: pods --sort-by=.spec.nodeName -o jsonpath={.items[*].spec.nodeName}
        equals: worker-1 worker-2 worker-2
  - run: sim start node/worker-1
    narration:
      en: The node returns, and its kubelet finishes the deletion.
      zh-CN: 节点恢复，它的 kubelet 把删除做完。
    expect:
      - get: pods --sort-by=.spec.nodeName -o jsonpath={.items[*].spec.nodeName}
        equals: worker-2 worker-2
