version: 1
title:
  en: Foreground deletion
  zh-CN: 前台级联删除
summary:
  en: The owner goes last, but it waits only for the dependents that block it.
  zh-CN: 所有者最后消失，但它只等待会阻塞它的附属对象。
try:
  en: "Set blockOwnerDeletion: true on noblock. The owner now waits until the very last step."
  zh-CN: 把 noblock 的 blockOwnerDeletion 改成 true，所有者就要一直等到最后一步。
  at: "blockOwnerDeletion: false"
controls:
  - {label: --cascade, sets: --cascade=, in: steps, choices: [background, foreground, orphan]}
files:
  children.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: fast
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: parent
          uid: $(kubectl get configmap parent -o jsonpath='{.metadata.uid}')
          blockOwnerDeletion: true
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: slow
      finalizers:
        - example.com/slow
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: parent
          uid: $(kubectl get configmap parent -o jsonpath='{.metadata.uid}')
          blockOwnerDeletion: true
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: noblock
      finalizers:
        - example.com/slow
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: parent
          uid: $(kubectl get configmap parent -o jsonpath='{.metadata.uid}')
          blockOwnerDeletion: false
steps:
  - run: kubectl create configmap parent
    narration:
      en: Any object can own another. This ConfigMap will be the owner.
      zh-CN: 任何对象都可以做所有者，这里用一个 ConfigMap。
  - run: kubectl apply -f children.yaml
    narration:
      en: >-
        Three dependents: fast can go at once; slow and noblock have a finalizer; only fast and slow block their
        owner.
      zh-CN: 三个附属对象：fast 可以立即删除；slow 和 noblock 带有 finalizer；只有 fast 和 slow 会阻塞所有者。
  - run: kubectl delete configmap parent --cascade=foreground --wait=false
    narration:
      en: >-
        The owner is only marked, with the finalizer foregroundDeletion. All three dependents are deleted, and two of
        them linger.
      zh-CN: 所有者只是被标记，并加上 finalizer foregroundDeletion。垃圾回收器删除全部三个附属对象，其中两个一时走不了。
    expect:
      - get: configmap parent slow noblock
        count: 3
      - get: configmap fast
        count: 0
  - run: kubectl patch configmap slow --type=json -p '[{"op":"remove","path":"/metadata/finalizers"}]'
    narration:
      en: Let slow go. The owner follows, although noblock is still there.
      zh-CN: 放走 slow。所有者随之消失，尽管 noblock 还在。
    expect:
      - get: configmap parent slow
        count: 0
      - get: configmap noblock
        count: 1
  - run: kubectl patch configmap noblock --type=json -p '[{"op":"remove","path":"/metadata/finalizers"}]'
    narration:
      en: noblock has outlived its owner. It goes when its own finalizer does.
      zh-CN: noblock 比所有者活得更久，它自己的 finalizer 被移除后才消失。
    expect:
      - get: configmap noblock
        count: 0
