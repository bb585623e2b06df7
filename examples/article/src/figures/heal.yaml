version: 1
title:
  en: A Pod is replaced
  zh-CN: Pod 被补上
markdown: true
controls:
  - {label: replicas, sets: "replicas:", slider: {min: 1, max: 4}}
  - label: {en: Delete the ReplicaSet, zh-CN: 删除 ReplicaSet}
    run: kubectl delete replicasets -l app=web
moments:
  replacement: Pod web-* is created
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
              image: web:1
steps:
  - run: kubectl apply -f web.yaml
    hidden: true
  - id: before
    narration:
      en: Each line is an **owner reference**. The object below holds it.
      zh-CN: 每条线都是一条**所有者引用**，它写在下面的对象上。
  - id: delete
    run: kubectl delete $(kubectl get pods -o name | head -1)
    narration:
      en: Delete one Pod. The ReplicaSet controller only has to *count*.
      zh-CN: 删掉一个 Pod。ReplicaSet 控制器只需要*数一数*。
    expect:
      - {get: pods, count: 2}
