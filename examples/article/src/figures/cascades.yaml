version: 1
title:
  en: Three ways to delete
  zh-CN: 三种删除方式
markdown: true
view: timeline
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
variants:
  - title: background
    steps:
      - run: kubectl delete deployment web --cascade=background --wait=false
        narration:
          en: From the top down.
          zh-CN: 自上而下。
        expect:
          - {get: "deployments,replicasets,pods", count: 0}
  - title: foreground
    steps:
      - run: kubectl delete deployment web --cascade=foreground --wait=false
        narration:
          en: From the bottom up.
          zh-CN: 自下而上。
        expect:
          - {get: "deployments,replicasets,pods", count: 0}
  - title: orphan
    steps:
      - run: kubectl delete deployment web --cascade=orphan --wait=false
        narration:
          en: Only the top.
          zh-CN: 只删最上面一层。
        expect:
          - {get: "deployments,replicasets,pods", count: 3}
