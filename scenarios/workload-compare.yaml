version: 1
title:
  en: Deployment or StatefulSet
  zh-CN: Deployment 与 StatefulSet
summary:
  en: >-
    To a Deployment any Pod is as good as another; to a StatefulSet each is a numbered place that one Pod holds at a
    time.
  zh-CN: 对 Deployment 来说，Pod 彼此可以替代；对 StatefulSet 来说，每个序号是一个位置，同一时刻只容得下一个 Pod。
try:
  en: "Set podManagementPolicy: Parallel. The StatefulSet starts both Pods at once, and still keeps their names."
  zh-CN: 把 podManagementPolicy 改成 Parallel。StatefulSet 会同时启动两个 Pod，名称依然固定。
  at: "podManagementPolicy:"
files:
  deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 2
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
  statefulset.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: web
    spec:
      replicas: 2
      serviceName: web
      podManagementPolicy: OrderedReady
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
variants:
  - title: Deployment
    steps:
      - run: kubectl apply -f deployment.yaml
        detail: brief
        narration:
          en: A ReplicaSet starts both Pods at once, under random names.
          zh-CN: ReplicaSet 同时启动两个 Pod，名称随机。
        expect:
          - get: pods
            count: 2
      - run: kubectl delete pod $(kubectl get pods -o jsonpath='{.items[0].metadata.name}')
        narration:
          en: The replacement has a new name, and starts while the old Pod is still stopping.
          zh-CN: 替补换了新名称，旧 Pod 还没停完它就启动了。
        expect:
          - get: pods
            count: 2
      - run: kubectl set image deployment/web app=nginx:1.28
        narration:
          en: An update adds a Pod before it removes one. The old ReplicaSet is the history.
          zh-CN: 更新时先加后减，旧 ReplicaSet 就是历史版本。
        expect:
          - get: pods -o jsonpath={.items[*].spec.containers[0].image}
            equals: nginx:1.28 nginx:1.28
          - get: replicasets
            count: 2
  - title: StatefulSet
    steps:
      - run: kubectl apply -f statefulset.yaml
        detail: brief
        narration:
          en: "No ReplicaSet: web-0 starts, and then web-1."
          zh-CN: 没有 ReplicaSet：先启动 web-0，再启动 web-1。
        expect:
          - get: pods -o jsonpath={.items[*].metadata.name}
            equals: web-0 web-1
      - run: kubectl delete pod web-0
        narration:
          en: The replacement has the same name, so it waits until the old Pod is gone.
          zh-CN: 替补沿用原名，所以要等旧 Pod 消失。
        expect:
          - get: pods -o jsonpath={.items[*].metadata.name}
            equals: web-0 web-1
      - run: kubectl set image statefulset/web app=nginx:1.28
        narration:
          en: An update removes a Pod before it adds one, from the top. ControllerRevisions are the history.
          zh-CN: 更新时从最大序号起先删后建，历史版本存在 ControllerRevision 里。
        expect:
          - get: pods -o jsonpath={.items[*].spec.containers[0].image}
            equals: nginx:1.28 nginx:1.28
          - get: controllerrevisions
            count: 2
