version: 1
title:
  en: Scaling down keeps the data
  zh-CN: 缩容不丢数据
summary:
  en: A StatefulSet shrinks from the highest ordinal, one Pod at a time, and leaves the claims behind.
  zh-CN: StatefulSet 从最大序号开始逐个缩容，PVC 则原样留下。
try:
  en: "Set whenScaled: Delete. Each surplus Pod becomes the owner of its claim, and takes it along."
  zh-CN: 把 whenScaled 改成 Delete。多余的 Pod 会成为自己 PVC 的所有者，并把它一起带走。
  at: "whenScaled:"
view: timeline
files:
  mysql.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: mysql
    spec:
      replicas: 3
      serviceName: mysql
      persistentVolumeClaimRetentionPolicy:
        whenScaled: Retain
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
    detail: brief
    narration:
      en: Start with three Pods and their three claims.
      zh-CN: 先运行三个 Pod，各带一个 PVC。
    expect:
      - get: pvc
        count: 3
  - run: kubectl scale statefulset mysql --replicas=1
    narration:
      en: mysql-2 goes first, and mysql-1 only once that is gone. The claims have no owner, so nothing collects them.
      zh-CN: mysql-2 先走，等它消失才轮到 mysql-1。PVC 没有所有者，不会被回收。
    expect:
      - get: pods
        count: 1
      - get: pvc
        count: 3
  - run: kubectl scale statefulset mysql --replicas=2
    narration:
      en: "Scale up again. No claim is created: mysql-1 finds its old one, data and all."
      zh-CN: 再扩容。这次不用创建 PVC：mysql-1 找回了原来那个，数据都还在。
    expect:
      - get: pods
        count: 2
      - get: pvc
        count: 3
