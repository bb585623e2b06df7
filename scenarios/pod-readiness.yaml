version: 1
title:
  en: Readiness sets the pace of a rollout
  zh-CN: 就绪探针决定发布的节奏
summary:
  en: A Pod that runs is not yet a Pod that serves. A rollout waits for each readiness probe before it stops an old Pod.
  zh-CN: Pod 在运行，不等于它能提供服务。每个新 Pod 的就绪探针通过之后，发布才会停掉一个旧 Pod。
try:
  en: Rename readinessProbe to livenessProbe. The rollout is over in seconds, and the old Pod goes before the new one can answer.
  zh-CN: 把 readinessProbe 改成 livenessProbe。发布几秒就结束了，新 Pod 还不能应答，旧 Pod 就已经没了。
  at: "readinessProbe:"
view: timeline
controls:
  - label: {en: warm-up, zh-CN: 预热}
    sets: "warmUp:"
    slider: {min: 0, max: 30, unit: s}
  - {label: periodSeconds, sets: "periodSeconds:", slider: {min: 1, max: 10, unit: s}}
nodes: 1
images:
  web:2:
    warmUp: 12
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
              readinessProbe:
                httpGet:
                  path: /ready
                  port: 8080
                periodSeconds: 5
                failureThreshold: 5
steps:
  - run: kubectl apply -f web.yaml && kubectl rollout status deployment/web
    detail: brief
    narration:
      en: Version 1 answers at once, so its first probe passes.
      zh-CN: 版本 1 一启动就能应答，第一次探测就通过了。
    expect:
      - get: deployment web -o jsonpath={.status.readyReplicas}
        equals: "1"
  - run: kubectl set image deployment/web app=web:2 && sleep 7 && kubectl get pods && kubectl rollout status deployment/web
    narration:
      en: Version 2 needs 12 seconds to warm up. It runs, but is not Ready, so the old Pod keeps serving until a probe passes.
      zh-CN: 版本 2 要预热 12 秒。它在运行，却没有就绪，所以旧 Pod 继续提供服务，直到有一次探测通过。
    expect:
      - output: 0/1
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: web:2
