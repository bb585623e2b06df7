version: 1
title:
  en: A StatefulSet starts in order
  zh-CN: StatefulSet 按顺序启动
markdown: true
view: timeline
controls:
  - label: {en: Start in parallel, zh-CN: 并行启动}
    sets: "podManagementPolicy:"
    switch: [OrderedReady, Parallel]
moments:
  first-ready: Pod db-0 is Ready
  second: Pod db-1 is created
images:
  db:1:
    warmUp: 3
files:
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: db
    spec:
      serviceName: db
      replicas: 3
      podManagementPolicy: OrderedReady
      selector:
        matchLabels:
          app: db
      template:
        metadata:
          labels:
            app: db
        spec:
          containers:
            - name: db
              image: db:1
              readinessProbe:
                tcpSocket:
                  port: 5432
                periodSeconds: 2
steps:
  - run: kubectl apply -f db.yaml
    narration:
      en: Three Pods, of which each needs 3 seconds to open its port.
      zh-CN: 三个 Pod，每个要 3 秒才能打开端口。
    expect:
      - get: pods -o jsonpath={.items[*].metadata.name}
        equals: db-0 db-1 db-2
