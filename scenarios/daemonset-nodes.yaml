version: 1
title:
  en: One Pod on each node
  zh-CN: 每个节点一个 Pod
summary:
  en: "A DaemonSet has no replica count: it follows the nodes that suit it."
  zh-CN: DaemonSet 没有副本数，哪些节点符合条件，它就跟到哪里。
try:
  en: "Begin with a step kubectl cordon worker-3. It still gets its Pod: DaemonSet Pods tolerate a cordon."
  zh-CN: 在最前面加一步 kubectl cordon worker-3。它照样会得到 Pod：DaemonSet 的 Pod 能容忍节点被封锁。
  at: kubectl apply
view: nodes
nodes:
  - name: worker-1
    labels:
      logs: wanted
  - name: worker-2
    labels:
      logs: wanted
  - name: worker-3
files:
  agent.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: agent
    spec:
      selector:
        matchLabels:
          app: agent
      template:
        metadata:
          labels:
            app: agent
        spec:
          containers:
            - name: app
              image: fluent-bit:4.0
          nodeSelector:
            logs: wanted
steps:
  - run: kubectl apply -f agent.yaml
    narration:
      en: Two of the three nodes have the label logs=wanted. Each gets a Pod that can be scheduled nowhere else.
      zh-CN: 三个节点中有两个带 logs=wanted 标签。它们各得到一个 Pod，而且这个 Pod 只能调度到该节点。
    expect:
      - get: pods --sort-by=.spec.nodeName -o jsonpath={.items[*].spec.nodeName}
        equals: worker-1 worker-2
  - run: kubectl label node worker-3 logs=wanted
    narration:
      en: Label the third. Nobody touches the DaemonSet, and yet it grows.
      zh-CN: 给第三个节点也加上标签。没有人改动 DaemonSet，它却多了一个 Pod。
    expect:
      - get: pods --sort-by=.spec.nodeName -o jsonpath={.items[*].spec.nodeName}
        equals: worker-1 worker-2 worker-3
  - run: kubectl label node worker-1 logs-
    narration:
      en: Take a label away, and that node's Pod is deleted.
      zh-CN: 去掉一个节点的标签，它上面的 Pod 就被删除。
    expect:
      - get: pods --sort-by=.spec.nodeName -o jsonpath={.items[*].spec.nodeName}
        equals: worker-2 worker-3
exercise:
  task:
    en: Have the agent run on every node, without changing the DaemonSet.
    zh-CN: 不修改 DaemonSet，让 agent 运行在每个节点上。
  goals:
    - title:
        en: 3 Pods are running
        zh-CN: 3 个 Pod 在运行
      get: pods --field-selector status.phase=Running
      count: 3
  hints:
    - en: The DaemonSet picks its nodes by a label. Which nodes lack it?
      zh-CN: DaemonSet 按标签挑选节点。哪些节点没有这个标签？
  solution:
    run:
      - kubectl label nodes --all logs=wanted --overwrite
