version: 1
title:
  en: "Repair: the app that will not go"
  zh-CN: 修复：删不掉的应用
summary:
  en: An old app was deleted an hour ago, and is still there.
  zh-CN: 一个旧应用一小时前就删除了，现在却还在。
try:
  en: Remove the finalizer from report.yaml. Everything is gone within the last step.
  zh-CN: 去掉 report.yaml 里的 finalizer，所有对象在最后一步里就都消失了。
  at: "finalizers:"
files:
  legacy.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: legacy
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: legacy
      template:
        metadata:
          labels:
            app: legacy
        spec:
          containers:
            - name: app
              image: nginx:1.27
  report.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: report
      finalizers:
        - example.com/archive
      ownerReferences:
        - apiVersion: apps/v1
          kind: Deployment
          name: legacy
          uid: $(kubectl get deployment legacy -o jsonpath={.metadata.uid})
          blockOwnerDeletion: true
steps:
  - run: kubectl apply -f legacy.yaml
    detail: brief
    narration:
      en: An old app, which nobody needs any more.
      zh-CN: 一个再也没人用的旧应用。
    expect:
      - get: pods
        count: 1
  - run: kubectl apply -f report.yaml
    narration:
      en: An archiving tool once attached a report to it. That tool is long gone.
      zh-CN: 归档工具当年给它附上了一份报告。那个工具早就下线了。
    expect:
      - get: configmap report
        count: 1
  - run: kubectl delete deployment legacy --cascade=foreground --wait=false
    narration:
      en: The app is deleted. Its Pod goes, but the Deployment stays.
      zh-CN: 应用被删除了。它的 Pod 没了，Deployment 却还在。
    expect:
      - get: deployments
        count: 1
      - get: pods
        count: 0
exercise:
  task:
    en: Let the deletion finish, and leave nothing behind.
    zh-CN: 让删除走完，并且不留下任何东西。
  goals:
    - title:
        en: the Deployment is gone
        zh-CN: Deployment 已消失
      get: deployment legacy
      count: 0
    - title:
        en: the report is gone
        zh-CN: 报告已消失
      get: configmap report
      count: 0
  hints:
    - en: Follow the red line to what the Deployment is waiting for.
      zh-CN: 顺着红线，看看 Deployment 在等什么。
    - en: Nobody will ever remove that finalizer, unless you do.
      zh-CN: 除了你，不会有谁来移除那个 finalizer。
  solution:
    run:
      - kubectl patch configmap report --type=json -p '[{"op":"remove","path":"/metadata/finalizers"}]'
