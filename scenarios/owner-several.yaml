version: 1
title:
  en: Two owners
  zh-CN: 两个所有者
summary:
  en: A dependent lives until its last owner is gone.
  zh-CN: 只要还有一个所有者在，附属对象就不会被回收。
try:
  en: Delete blue with --cascade=orphan. shared is left with no owner at all, and stays for good.
  zh-CN: 删除 blue 时加上 --cascade=orphan。shared 从此没有任何所有者，会一直留下。
  at: delete configmap blue
files:
  owners.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: red
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: blue
  shared.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: shared
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: red
          uid: $(kubectl get configmap red -o jsonpath='{.metadata.uid}')
        - apiVersion: v1
          kind: ConfigMap
          name: blue
          uid: $(kubectl get configmap blue -o jsonpath='{.metadata.uid}')
steps:
  - run: kubectl apply -f owners.yaml
    narration:
      en: Two ConfigMaps, red and blue, will be the owners.
      zh-CN: 两个 ConfigMap，red 和 blue，将充当所有者。
  - run: kubectl apply -f shared.yaml
    narration:
      en: ownerReferences is a list, and shared names both.
      zh-CN: ownerReferences 是一个列表，shared 把两个都写了进去。
    expect:
      - get: configmap shared
        count: 1
  - run: kubectl delete configmap red
    predict:
      question:
        en: Next, you delete one of its two owners. What becomes of shared?
        zh-CN: 接下来删除两个所有者中的一个。shared 会怎样？
      choices:
        - en: It is deleted
          zh-CN: 被删除
        - en: It stays
          zh-CN: 留下来
      answer: 2
    narration:
      en: One owner goes. The collector only strikes it from the list.
      zh-CN: 一个所有者消失了，垃圾回收器只是把它从列表里划掉。
    expect:
      - get: configmap shared -o jsonpath={.metadata.ownerReferences[*].name}
        equals: blue
  - run: kubectl delete configmap blue
    narration:
      en: The last owner goes, and shared with it.
      zh-CN: 最后一个所有者消失，shared 也随之被回收。
    expect:
      - get: configmap shared
        count: 0
