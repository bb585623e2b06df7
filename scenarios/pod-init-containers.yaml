version: 1
title:
  en: Init containers and sidecars
  zh-CN: Init 容器与 Sidecar
summary:
  en: Init containers run one after another, each to its end, before the app starts. A sidecar is one that stays, and stops last.
  zh-CN: Init 容器在应用启动之前逐个运行，一个结束才轮到下一个。Sidecar 是会一直留下的 Init 容器，而且最后才停止。
try:
  en: "In the cluster tab, give migrate:1 the line exit: 1. It is run again and again, the app never starts, and the wait fails."
  zh-CN: "在“集群”页签里给 migrate:1 加一行 exit: 1。它会被一遍遍重跑，应用始终不启动，等待也会失败。"
  at: "runsFor: 10"
nodes: 1
images:
  migrate:1:
    runsFor: 10
  web:1:
    stopsIn: 3
files:
  web.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
    spec:
      initContainers:
        - name: proxy
          image: proxy:1
          restartPolicy: Always
        - name: migrate
          image: migrate:1
      containers:
        - name: app
          image: web:1
steps:
  - run: kubectl apply -f web.yaml && sleep 6 && kubectl get pod web
    narration:
      en: The proxy is a sidecar, so it only has to start. The migration can then use it, and has to finish.
      zh-CN: proxy 是 Sidecar，只要启动了就算完成。随后的迁移可以用到它，而迁移必须运行结束。
    expect:
      - output: Init:1/2
  - run: kubectl wait --for=condition=Ready pod/web --timeout=30s && kubectl get pod web
    narration:
      en: Only then does the app start. READY counts the app and the sidecar, and not the migration.
      zh-CN: 这之后应用才启动。READY 一栏统计应用和 Sidecar，不包括迁移容器。
    expect:
      - output: 2/2
  - run: kubectl delete pod web
    narration:
      en: They stop in the opposite order, so the app has its proxy to the end.
      zh-CN: 停止的顺序正好相反，所以应用直到最后都能用上代理。
    expect:
      - get: pods
        count: 0
