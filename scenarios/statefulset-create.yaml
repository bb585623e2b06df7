version: 1
title:
  en: A StatefulSet starts in order
  zh-CN: StatefulSet 按序创建
summary:
  en: A StatefulSet starts each Pod only once the one before it is Ready.
  zh-CN: StatefulSet 要等前一个 Pod 就绪，才创建下一个。
try:
  en: Change the image to mysql:broken, which never becomes Ready. mysql-1 is then never created.
  zh-CN: 把镜像改成永远不会就绪的 mysql:broken，mysql-1 就永远不会被创建。
  at: "image: mysql:8.0"
view: timeline
images:
  mysql:broken: never-ready
files:
  mysql.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: mysql
    spec:
      replicas: 3
      serviceName: mysql
      selector:
        matchLabels:
          app: mysql
      template:
        metadata:
          labels:
            app: mysql
        spec:
          containers:
            - name: mysql
              image: mysql:8.0
      volumeClaimTemplates:
        - metadata:
            name: data
          spec:
            accessModes: [ReadWriteOnce]
            resources:
              requests:
                storage: 10Gi
steps:
  - run: kubectl apply -f mysql.yaml
    narration:
      en: >-
        There is no ReplicaSet here. The StatefulSet controller creates the Pods itself, from ordinal 0 upwards, each
        after its claim.
      zh-CN: 这里没有 ReplicaSet。StatefulSet 控制器亲自创建 Pod，从序号 0 开始，每次先建 PVC，再建 Pod。
    expect:
      - get: pods -o jsonpath={.items[*].metadata.name}
        equals: mysql-0 mysql-1 mysql-2
  - run: kubectl get pods,pvc -o name
    narration:
      en: Nothing in these names is random. Each follows from the ordinal, so it can be known in advance.
      zh-CN: 这些名称里没有随机成分，全由序号推出，事先就能知道。
    expect:
      - output: data-mysql-2
