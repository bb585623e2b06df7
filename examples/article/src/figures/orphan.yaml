version: 1
title:
  en: Orphaned, and adopted
  zh-CN: 成为孤儿，再被收养
markdown: true
moments:
  cut: ReplicaSet web-* is orphaned
  adopted: ReplicaSet web-* is adopted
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
  - run: kubectl delete deployment web --cascade=orphan
    detail: writes
    narration:
      en: The collector removes the reference, and only then lets the Deployment go.
      zh-CN: 垃圾回收器先去掉引用，然后才让 Deployment 消失。
    expect:
      - {get: pods, count: 2}
  - run: kubectl apply -f web.yaml
    narration:
      en: A *new* Deployment finds a ReplicaSet that matches its selector and has no owner.
      zh-CN: 一个*新的* Deployment 发现，有个 ReplicaSet 符合它的选择器，而且没有所有者。
    expect:
      - {get: replicasets, count: 1}
