version: 1
title:
  en: Undo goes forward
  zh-CN: 回滚也是向前走
summary:
  en: A rollback is an ordinary rollout to an old template, whose ReplicaSet is used again under a new revision number.
  zh-CN: 回滚就是一次普通的滚动更新：目标是旧模板，它的 ReplicaSet 被复用，并得到新的版本号。
try:
  en: "Set revisionHistoryLimit: 0. The old ReplicaSet is deleted, so the undo fails: there is nothing to go back to."
  zh-CN: 把 revisionHistoryLimit 改成 0。旧 ReplicaSet 会被删除，无处可回，所以 undo 会失败。
  at: "revisionHistoryLimit:"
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
    detail: brief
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
exercise:
  task:
    en: Version 1.28 was fine after all. Return to it without naming an image.
    zh-CN: 1.28 其实没有问题。不写镜像名称，回到这个版本。
  goals:
    - title:
        en: the Deployment runs nginx:1.28
        zh-CN: Deployment 运行的是 nginx:1.28
      get: deployment web -o jsonpath={.spec.template.spec.containers[0].image}
      equals: nginx:1.28
    - title:
        en: no new ReplicaSet
        zh-CN: 没有新的 ReplicaSet
      get: replicasets
      count: 2
  hints:
    - en: An undo goes to the revision before the present one. Which is that now?
      zh-CN: undo 回到的是当前版本的前一个版本。现在那是哪一个？
  solution:
    run:
      - kubectl rollout undo deployment/web
