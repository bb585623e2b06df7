version: 1
title:
  en: A ReplicaSet counts by label
  zh-CN: ReplicaSet 按标签点数
summary:
  en: A ReplicaSet lets go of a Pod that stops matching its selector, and takes any ownerless Pod that matches.
  zh-CN: Pod 不再匹配选择器，ReplicaSet 就放手；无主的 Pod 只要匹配，它就接管。
try:
  en: >-
    Make the last step kubectl run mine --image=nginx --labels=app=web. Your own Pod is adopted, and deleted as
    surplus.
  zh-CN: 把最后一步改成 kubectl run mine --image=nginx --labels=app=web。你自己的 Pod 会被接管，再因为多余而被删除。
  at: kubectl label pods -l app=debug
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
    detail: brief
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
  - run: kubectl label pods -l app=debug app=web --overwrite
    narration:
      en: Put the label back. The Pod is adopted, which makes three, so one of them has to go.
      zh-CN: 把标签改回去。这个 Pod 又被接管，总数成了三个，于是得删掉一个。
    expect:
      - get: pods
        count: 2
      - get: pods -o jsonpath={..ownerReferences[0].name}
        equals: web web
