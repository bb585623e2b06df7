version: 1
title:
  en: Undo goes forward
  zh-CN: 回滚也是向前走
summary:
  en: A rollback is an ordinary rollout to an old template, whose ReplicaSet is used again under a new revision number.
  zh-CN: 回滚就是一次普通的滚动更新：目标是旧模板，它的 ReplicaSet 被复用，并得到新的版本号。
try:
  en: "Set revisionHistoryLimit: 0. The old ReplicaSet is deleted, and there is nothing to go back to."
  zh-CN: 把 revisionHistoryLimit 改成 0。旧 ReplicaSet 会被删除，也就无处可回。
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 1
      revisionHistoryLimit: 10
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
              image: nginx:1.27
steps:
  - run: kubectl apply -f web.yaml
    narration:
      en: Revision 1 runs nginx:1.27.
      zh-CN: 版本 1 运行 nginx:1.27。
    expect:
      - get: pods
        count: 1
  - run: kubectl set image deployment/web app=nginx:1.28
    narration:
      en: "Roll out revision 2. The old ReplicaSet stays, empty: it is the history."
      zh-CN: 发布版本 2。旧 ReplicaSet 缩到零后留了下来，它就是历史记录。
    expect:
      - get: replicasets
        count: 2
  - run: kubectl rollout undo deployment/web
    narration:
      en: >-
        kubectl only copies the old template into the Deployment. The controller finds a ReplicaSet that has it
        already.
      zh-CN: kubectl 只是把旧模板抄回 Deployment。控制器发现已经有一个 ReplicaSet 在用这个模板。
    expect:
      - get: replicasets
        count: 2
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: nginx:1.27
  - run: kubectl rollout history deployment/web
    narration:
      en: Revision 1 has become revision 3. A second undo would therefore bring back nginx:1.28.
      zh-CN: 版本 1 变成了版本 3。所以再回滚一次，得到的会是 nginx:1.28。
    expect:
      - output: "3"
