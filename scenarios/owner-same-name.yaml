version: 1
title:
  en: The same name, another owner
  zh-CN: 同名，却不是同一个所有者
summary:
  en: >-
    A reference names its owner by UID, so a Deployment that is deleted and created again does not inherit the old
    ReplicaSet.
  zh-CN: 引用靠 UID 认定所有者，所以删除后重建的同名 Deployment 继承不了旧 ReplicaSet。
try:
  en: Take --force out of the replace. The Deployment keeps its UID, and the old ReplicaSet stays as its history.
  zh-CN: 去掉 replace 的 --force。Deployment 的 UID 不变，旧 ReplicaSet 会作为历史版本留下。
  at: --force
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
              image: nginx:1.27
  web-2.yaml: |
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
              image: nginx:1.28
steps:
  - run: kubectl apply -f web.yaml
    detail: brief
    narration:
      en: The ReplicaSet refers to this Deployment by name and by UID.
      zh-CN: ReplicaSet 的引用里记着这个 Deployment 的名称和 UID。
    expect:
      - get: pods
        count: 1
  - run: sim stop controller-manager
    narration:
      en: Stop the controllers, so that the collector cannot be quicker than you.
      zh-CN: 先停掉控制器，免得垃圾回收器抢在你前面。
  - run: kubectl replace --force -f web-2.yaml
    narration:
      en: Delete the Deployment and create another of the same name. The ReplicaSet still points at the old UID.
      zh-CN: 删除 Deployment，再创建一个同名的。ReplicaSet 仍然指向旧的 UID。
    expect:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: nginx:1.27
  - run: sim start controller-manager
    narration:
      en: >-
        The old ReplicaSet is collected, although its labels match. Only an orphan, with no reference at all, would
        have been adopted.
      zh-CN: 尽管标签匹配，旧 ReplicaSet 还是被回收了。只有完全没有引用的孤儿才会被接管。
    expect:
      - get: replicasets
        count: 1
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: nginx:1.28
