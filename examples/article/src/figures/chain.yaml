version: 1
title:
  en: From a Deployment to a Pod
  zh-CN: 从 Deployment 到 Pod
markdown: true
moments:
  replicaset: ReplicaSet web-* is created
  pod: Pod web-* is created
  bound: Pod web-* is scheduled
  ready: Pod web-* is Ready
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
    narration:
      en: "One Deployment, with `replicas: 1`."
      zh-CN: "一个 Deployment，`replicas: 1`。"
    expect:
      - {get: "replicasets,pods", count: 2}
