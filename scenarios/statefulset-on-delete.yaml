version: 1
title:
  en: "OnDelete: you set the pace"
  zh-CN: OnDelete：节奏由你定
summary:
  en: Under OnDelete a new template changes no Pod until you delete one, in whatever order you like.
  zh-CN: 在 OnDelete 策略下，新模板不会改动任何 Pod；你删哪个，哪个才更新。
try:
  en: "Set type: RollingUpdate, the default. All three Pods are replaced without your help."
  zh-CN: 把 type 改成默认的 RollingUpdate，三个 Pod 不用你动手就会全部替换。
  at: "type: OnDelete"
files:
  mysql.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: mysql
    spec:
      replicas: 3
      serviceName: mysql
      updateStrategy:
        type: OnDelete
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
steps:
  - run: kubectl apply -f mysql.yaml
    detail: brief
    narration:
      en: Start with three Pods at revision 1.
      zh-CN: 先运行三个版本 1 的 Pod。
    expect:
      - get: pods
        count: 3
  - run: kubectl set image statefulset/mysql mysql=mysql:8.4
    narration:
      en: Change the image. The controller stores revision 2, and stops there.
      zh-CN: 更换镜像。控制器存下版本 2，然后就不动了。
    expect:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: mysql:8.0 mysql:8.0 mysql:8.0
  - run: kubectl delete pod mysql-1
    narration:
      en: Delete the middle Pod. It comes back at revision 2, as would a Pod that was lost by accident.
      zh-CN: 删掉中间的 Pod，它以版本 2 回来。意外丢失的 Pod 也会这样被更新。
    expect:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: mysql:8.0 mysql:8.4 mysql:8.0
