version: 1
title:
  en: What the garbage collector does
  zh-CN: 垃圾回收器做了什么
markdown: true
controls:
  - {label: --cascade, sets: --cascade=, choices: [foreground, background, orphan]}
show:
  lanes: [kubectl, garbage-collector, kubelet]
moments:
  marked: Deployment web is deleted
  pod-gone: Pod web-* is gone
  gone: Deployment web is gone
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 1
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
  - run: kubectl delete deployment web --cascade=foreground --wait=false
    narration:
      en: kubectl sends **one** request. The rest is the collector's work.
      zh-CN: kubectl 只发出**一个**请求，其余都是垃圾回收器的工作。
    expect:
      - {get: "deployments,replicasets,pods", count: 0}
