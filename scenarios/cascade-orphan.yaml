version: 1
title:
  en: Orphan deletion
  zh-CN: 孤立删除
summary:
  en: The owner goes and the level below it stays, because the collector first cuts its references.
  zh-CN: 所有者消失，下一层对象留下，因为垃圾回收器先摘掉了它们的引用。
try:
  en: >-
    Make the last step kubectl delete replicasets --all --cascade=orphan. Only now are the Pods themselves without an
    owner.
  zh-CN: 把最后一步改成 kubectl delete replicasets --all --cascade=orphan，这时 Pod 自己才真正没有了所有者。
  at: "--cascade=orphan\nkubectl apply"
controls:
  - {label: --cascade, sets: --cascade=, in: steps, choices: [background, foreground, orphan]}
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
  - run: kubectl delete deployment web --cascade=orphan
    narration:
      en: >-
        Delete with the orphan policy. Only the ReplicaSet becomes an orphan: it still owns the Pods, and would still
        replace them.
      zh-CN: 用 orphan 策略删除。成为孤儿的只有 ReplicaSet：它仍然拥有那些 Pod，少了还会补上。
    expect:
      - get: deployments
        count: 0
      - get: pods -o jsonpath={.items[*].metadata.ownerReferences[0].kind}
        equals: ReplicaSet ReplicaSet
  - run: kubectl apply -f web.yaml
    narration:
      en: >-
        Create the Deployment again. Its UID is new, but the ReplicaSet matches and has no owner, so it is adopted. No
        Pod restarts.
      zh-CN: 重新创建 Deployment。它的 UID 是新的，但 ReplicaSet 匹配它的选择器，又没有所有者，于是被接管。没有 Pod 需要重启。
    expect:
      - get: replicasets -o jsonpath={.items[*].metadata.ownerReferences[0].name}
        equals: web
