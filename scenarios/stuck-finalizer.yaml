version: 1
title:
  en: One finalizer holds three objects
  zh-CN: 一个 finalizer 拖住三个对象
summary:
  en: When a foreground deletion hangs, the cause is at the bottom of the chain, not on the object that you deleted.
  zh-CN: 前台删除卡住时，原因在链条的最底下，而不在你删除的那个对象上。
try:
  en: Delete with --cascade=background. The Deployment and the ReplicaSet go at once, and the Pod hangs unnoticed.
  zh-CN: 改用 --cascade=background。Deployment 和 ReplicaSet 立即消失，Pod 则悄悄地卡在那里。
  at: --cascade=foreground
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
          finalizers:
            - example.com/backup
        spec:
          containers:
            - name: app
              image: nginx:1.27
steps:
  - run: kubectl apply -f web.yaml
    detail: brief
    narration:
      en: The Pod carries the finalizer of a backup tool, which has since been uninstalled.
      zh-CN: Pod 带着某个备份工具的 finalizer，而那个工具早已被卸载。
    expect:
      - get: pods
        count: 1
  - run: kubectl delete deployment web --cascade=foreground --wait=false
    narration:
      en: >-
        The Deployment waits for the ReplicaSet, the ReplicaSet for the Pod, and the Pod for a tool that will never
        come.
      zh-CN: Deployment 等 ReplicaSet，ReplicaSet 等 Pod，Pod 等一个永远不会来的工具。
    expect:
      - get: deployments,replicasets,pods
        count: 3
  - run: kubectl patch pod $(kubectl get pods -o jsonpath='{.items[0].metadata.name}') --type=json -p '[{"op":"remove","path":"/metadata/finalizers"}]'
    narration:
      en: Take that one finalizer off, and the chain unwinds. Whatever clean-up it stood for is skipped.
      zh-CN: 摘掉这一个 finalizer，整条链就解开了。它所代表的清理工作也就此被跳过。
    expect:
      - get: deployments,replicasets,pods
        count: 0
