version: 1
title:
  en: A StatefulSet updates in reverse
  zh-CN: StatefulSet 倒序更新
markdown: true
view: timeline
controls:
  - {label: partition, sets: "partition:", slider: {min: 0, max: 3}}
moments:
  last-goes: Pod db-2 is deleted
  last-back: Pod db-2 is Ready
  first-goes: Pod db-0 is deleted
images:
  db:2:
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
      updateStrategy:
        rollingUpdate:
          partition: 0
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
    hidden: true
  - run: kubectl set image statefulset/db db=db:2
    narration:
      en: Each Pod is **deleted first**, and then made again under its old name.
      zh-CN: 每个 Pod 都是**先删除**，再用原来的名字重建。
    expect:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: db:2 db:2 db:2
