version: 1
title:
  en: A ConfigMap with an owner
  zh-CN: 有所有者的 ConfigMap
markdown: true
ownersByName: true
moments:
  owned: ConfigMap settings is created
  collected: ConfigMap settings is gone
files:
  settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      ownerReferences:
        - kind: Deployment
          name: web
steps:
  - run: kubectl create deployment web --image=web:1 && kubectl create deployment cache --image=cache:1
    hidden: true
  - run: kubectl apply -f settings.yaml
    narration:
      en: The ConfigMap names the Deployment as its owner.
      zh-CN: ConfigMap 声明 Deployment 是它的所有者。
  - run: kubectl delete deployment web
    detail: brief
    narration:
      en: No controller knows of the ConfigMap. The reference is enough.
      zh-CN: 没有哪个控制器知道这个 ConfigMap，有这条引用就够了。
    expect:
      - {get: configmaps --field-selector metadata.name=settings, count: 0}
