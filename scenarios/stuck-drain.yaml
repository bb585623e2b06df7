version: 1
title:
  en: A drain that cannot evict
  zh-CN: 驱逐不了的 drain
summary:
  en: A disruption budget with no Pod to spare refuses every eviction, however long you wait.
  zh-CN: 如果干扰预算（PDB）没有任何余量，无论等多久，驱逐都会被拒绝。
try:
  en: "Set minAvailable: 100%. No number of replicas is enough now, and the second drain fails too."
  zh-CN: 把 minAvailable 改成 100%。这下副本再多也不够，第二次 drain 同样会失败。
  at: "minAvailable:"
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
  budget.yaml: |
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: web
    spec:
      minAvailable: 2
      selector:
        matchLabels:
          app: web
steps:
  - run: kubectl apply -f web.yaml
    detail: brief
    narration:
      en: Two Pods, one on each node.
      zh-CN: 两个 Pod，每个节点一个。
    expect:
      - get: pods --sort-by=.spec.nodeName -o jsonpath={.items[*].spec.nodeName}
        equals: worker-1 worker-2
  - run: kubectl apply -f budget.yaml
    narration:
      en: A budget that wants two Pods available, out of two, leaves none to spare.
      zh-CN: 一共两个 Pod，干扰预算却要求两个都可用，于是没有任何余量。
    expect:
      - get: pdb web -o jsonpath={.status.disruptionsAllowed}
        equals: "0"
  - run: kubectl drain worker-1 --timeout=3s
    narration:
      en: The API server refuses the eviction. Nothing starts a replacement first, so waiting would not help.
      zh-CN: API Server 拒绝了驱逐。没有谁会先启动一个替补，所以再等也没有用。
    expect:
      - exit: 1
      - output: disruption budget
  - run: kubectl scale deployment web --replicas=3
    narration:
      en: Add a replica. Once it is Ready, the budget has one Pod to spare.
      zh-CN: 增加一个副本。等它就绪，预算就有了一个 Pod 的余量。
    expect:
      - get: pdb web -o jsonpath={.status.disruptionsAllowed}
        equals: "1"
  - run: kubectl drain worker-1 --timeout=10s
    narration:
      en: Now the eviction goes through.
      zh-CN: 这一次驱逐成功了。
    expect:
      - get: pods --sort-by=.spec.nodeName -o jsonpath={.items[*].spec.nodeName}
        equals: worker-2 worker-2 worker-2
