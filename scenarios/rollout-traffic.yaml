version: 1
title:
  en: A rollout under traffic
  zh-CN: 带着流量发布
summary:
  en: While old Pods give way to new ones, the Service always has enough that are Ready.
  zh-CN: 新旧 Pod 交替期间，Service 始终有足够多的就绪 Pod。
try:
  en: "Set maxUnavailable: 1. The rollout is quicker, but for a while one Pod takes all the traffic."
  zh-CN: 把 maxUnavailable 改成 1。发布更快了，但有一段时间全部流量都压在一个 Pod 上。
  at: "maxUnavailable: 0"
controls:
  - {label: maxSurge, sets: "maxSurge:", slider: {min: 0, max: 2}}
  - {label: maxUnavailable, sets: "maxUnavailable:", slider: {min: 0, max: 2}}
  - label: {en: warm-up, zh-CN: 预热}
    sets: "warmUp:"
    slider: {min: 0, max: 20, unit: s}
nodes: 1
images:
  web:2:
    warmUp: 7
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 2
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
                periodSeconds: 5
  service.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: web
    spec:
      selector:
        app: web
      ports:
        - port: 80
          targetPort: 8080
steps:
  - run: kubectl apply -f web.yaml && kubectl rollout status deployment/web && kubectl apply -f service.yaml
    detail: brief
    narration:
      en: Two Pods of version 1 share the traffic of a Service.
      zh-CN: 两个版本 1 的 Pod 分担 Service 的流量。
    expect:
      - get: endpointslices -l kubernetes.io/service-name=web -o jsonpath='{.items[*].endpoints[?(@.conditions.ready==true)].conditions.ready}'
        equals: true true
  - run: kubectl set image deployment/web app=web:2 && kubectl rollout status deployment/web
    narration:
      en: A new Pod gets traffic only once its readiness probe passes, and only then may an old one go. Two serve throughout.
      zh-CN: 新 Pod 通过就绪探针才会收到流量，这时才能去掉一个旧 Pod。始终有两个在服务。
    expect:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: web:2 web:2
exercise:
  task:
    en: Roll out web:2 in under 15 seconds, with never fewer than 2 Pods serving.
    zh-CN: 在 15 秒内发布完 web:2，并且在服务的 Pod 始终不少于 2 个。
  goals:
    - title:
        en: never fewer than 2 serving
        zh-CN: 始终不少于 2 个在服务
      serving: service/web
      atLeast: 2
    - title:
        en: under 15 s
        zh-CN: 15 秒以内
      rollout: deployment/web
      within: 15
  hints:
    - en: Open the Timeline. The two new Pods warm up one after the other.
      zh-CN: 打开时间线。两个新 Pod 是一个接一个预热的。
    - en: Which field lets more new Pods start at once, without taking old ones away?
      zh-CN: 哪个字段能让更多新 Pod 同时启动，又不减少旧 Pod？
  solution:
    edit:
      - replace: "maxSurge: 1"
        with: "maxSurge: 2"
