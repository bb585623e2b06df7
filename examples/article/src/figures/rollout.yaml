version: 1
title:
  en: A rolling update
  zh-CN: 滚动更新
markdown: true
view: timeline
controls:
  - {label: maxSurge, sets: "maxSurge:", slider: {min: 1, max: 3}}
  - {label: maxUnavailable, sets: "maxUnavailable:", slider: {min: 0, max: 3}}
  - label: {en: warm-up, zh-CN: 预热}
    sets: "warmUp:"
    slider: {min: 0, max: 20, unit: s}
moments:
  first-ready: Pod web-* is Ready
  old-goes: Pod web-* is deleted
  done: Deployment web is rolled out
images:
  web:2:
    warmUp: 8
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 3
      strategy:
        rollingUpdate:
          maxSurge: 1
          maxUnavailable: 0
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
              readinessProbe:
                httpGet:
                  path: /ready
                  port: 8080
                periodSeconds: 2
steps:
  - run: kubectl apply -f web.yaml && kubectl expose deployment web --port=8080
    hidden: true
  - run: kubectl set image deployment/web app=web:2
    narration:
      en: A new Pod counts only once its [readiness probe](https://kubernetes.io/docs/concepts/configuration/liveness-readiness-startup-probes/) passes.
      zh-CN: 新 Pod 通过[就绪探针](https://kubernetes.io/zh-cn/docs/concepts/configuration/liveness-readiness-startup-probes/)之后才算数。
    expect:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: web:2 web:2 web:2
