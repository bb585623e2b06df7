version: 1
title:
  en: A StatefulSet updates in reverse
  zh-CN: StatefulSet 倒序更新
summary:
  en: A new template becomes a new revision, and Pods are replaced from the highest ordinal down.
  zh-CN: 新模板成为新版本，Pod 从最大序号起逐个替换。
try:
  en: "Set partition: 2. Only mysql-2 is updated, as a canary."
  zh-CN: 把 partition 改成 2，只有 mysql-2 会更新，相当于一次灰度发布。
  at: "partition:"
view: timeline
controls:
  - {label: partition, sets: "partition:", slider: {min: 0, max: 3}}
files:
  mysql.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: mysql
    spec:
      serviceName: mysql
      replicas: 3
      updateStrategy:
        rollingUpdate:
          partition: 0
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
      en: Start with three Pods at revision 1. A ControllerRevision holds the template that they were made from.
      zh-CN: 先运行三个版本 1 的 Pod。ControllerRevision 保存着创建它们所用的模板。
    expect:
      - get: controllerrevisions
        count: 1
  - run: kubectl set image statefulset/mysql mysql=mysql:8.4
    narration:
      en: >-
        The new image makes a new revision. No Pod is updated in place: each is deleted and created again, mysql-2
        first.
      zh-CN: 更换镜像。新版本保存的是新模板。Pod 不会原地更新：从 mysql-2 开始，逐个删除再重建。
    expect:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: mysql:8.4 mysql:8.4 mysql:8.4
  - run: kubectl get controllerrevisions
    narration:
      en: Revision 1 is kept, with the old template, for a rollback.
      zh-CN: 版本 1 连同旧模板被保留下来，供回滚使用。
    expect:
      - get: controllerrevisions
        count: 2
exercise:
  task:
    en: Try mysql:8.4 on the last Pod only, and keep the other two on 8.0.
    zh-CN: 只在最后一个 Pod 上试用 mysql:8.4，另外两个保持 8.0。
  goals:
    - title:
        en: only mysql-2 runs 8.4
        zh-CN: 只有 mysql-2 是 8.4
      get: pods -o jsonpath={.items[*].spec.containers[0].image}
      equals: mysql:8.0 mysql:8.0 mysql:8.4
  hints:
    - en: A rolling update counts down, and stops at the partition.
      zh-CN: 滚动更新按序号从大到小进行，到 partition 为止。
  solution:
    edit:
      - replace: "partition: 0"
        with: "partition: 2"
