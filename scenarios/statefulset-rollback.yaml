version: 1
title:
  en: History without ReplicaSets
  zh-CN: 没有 ReplicaSet 的历史版本
summary:
  en: A StatefulSet keeps its old templates in ControllerRevisions, which own no Pods and are used again on a rollback.
  zh-CN: StatefulSet 把旧模板存在 ControllerRevision 里；它们不拥有 Pod，回滚时会被复用。
try:
  en: Replace the undo with kubectl set image statefulset/mysql mysql=mysql:8.0. The very same thing happens.
  zh-CN: 把 undo 换成 kubectl set image statefulset/mysql mysql=mysql:8.0，结果完全一样。
  at: kubectl rollout undo
files:
  mysql.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: mysql
    spec:
      replicas: 1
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
steps:
  - run: kubectl apply -f mysql.yaml
    detail: brief
    narration:
      en: The first template is stored as revision 1.
      zh-CN: 最初的模板被存为版本 1。
    expect:
      - get: controllerrevisions
        count: 1
  - run: kubectl set image statefulset/mysql mysql=mysql:8.4
    narration:
      en: >-
        The new ControllerRevision holds the new template. The old one needs no saving: revision 1 has held it all
        along.
      zh-CN: 新的 ControllerRevision 里存的是新模板。旧模板不必另存，它一直在版本 1 里。
    expect:
      - get: controllerrevisions
        count: 2
  - run: kubectl rollout undo statefulset/mysql
    narration:
      en: >-
        kubectl copies the old template back. No revision is created: number 1 becomes number 3, and the Pod is
        replaced again.
      zh-CN: kubectl 把旧模板抄回去。这次不会新建版本：版本 1 改号为 3，Pod 再被替换一次。
    expect:
      - get: controllerrevisions --sort-by=.revision -o jsonpath={.items[*].revision}
        equals: 2 3
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: mysql:8.0
