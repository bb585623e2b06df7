version: 1
title:
  en: A ReplicaSet counts by label
  zh-CN: ReplicaSet 按标签点数
summary:
  en: A ReplicaSet lets go of a Pod that stops matching its selector, and takes any ownerless Pod that matches.
  zh-CN: Pod 不再匹配选择器，ReplicaSet 就放手；无主的 Pod 只要匹配，它就接管。
try:
  en: Start your Pod with --labels=app=mine instead. The ReplicaSet leaves it alone.
  zh-CN: 改用 --labels=app=mine 启动你的 Pod，ReplicaSet 就不会碰它。
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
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
    narration:
      en: A ReplicaSet on its own wants two Pods with the label app=web.
      zh-CN: 一个独立的 ReplicaSet，期望有两个带 app=web 标签的 Pod。
    expect:
      - get: pods
        count: 2
  - run: kubectl label pod $(kubectl get pods -o jsonpath='{.items[0].metadata.name}') app=debug --overwrite
    narration:
      en: >-
        Relabel one Pod. It keeps running, without an owner, and is replaced: a handy way to set a Pod aside for
        debugging.
      zh-CN: 改掉一个 Pod 的标签。它失去所有者却继续运行，空缺由新 Pod 补上：想留下一个 Pod 慢慢排查，就可以这么做。
    expect:
      - get: pods
        count: 3
      - get: pods -l app=debug -o jsonpath={..ownerReferences}
        equals: ""
  - run: kubectl run mine --image=nginx:1.27 --labels=app=web
    narration:
      en: Now start a Pod of your own that happens to match. It is adopted, found to be one too many, and deleted.
      zh-CN: 再自己启动一个标签恰好匹配的 Pod。它被接管，随即因为多出一个而被删除。
    expect:
      - get: pod mine
        count: 0
      - get: pods -l app=web
        count: 2
