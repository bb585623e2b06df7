version: 1
title:
  en: Owners that are not there
  zh-CN: 不存在的所有者
summary:
  en: A dependent whose owner cannot be found in its own namespace is garbage from birth.
  zh-CN: 如果在自己的命名空间里找不到所有者，附属对象一创建就是垃圾。
try:
  en: Apply stray.yaml with -n other. Beside its owner, it survives.
  zh-CN: 给 apply -f stray.yaml 加上 -n other。和所有者在同一个命名空间，它就能活下来。
  at: apply -f stray.yaml
files:
  ghost.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: ghost
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: nobody
          uid: 00000000-0000-4000-8000-000000000001
  stray.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: stray
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: parent
          uid: $(kubectl get configmap parent -n other -o jsonpath='{.metadata.uid}')
steps:
  - run: kubectl apply -f ghost.yaml
    narration:
      en: This ConfigMap names an owner that never existed. The API server does not check that, and accepts it.
      zh-CN: 这个 ConfigMap 引用了一个从未存在过的所有者。API Server 不做这项检查，照常接受。
    expect:
      - get: configmap ghost
        count: 0
  - run: kubectl create namespace other
    narration:
      en: Now for an owner that does exist, but somewhere else.
      zh-CN: 再看一个确实存在、却在别处的所有者。
  - run: kubectl create configmap parent -n other
    narration:
      en: The owner lives in the namespace other.
      zh-CN: 所有者位于命名空间 other。
  - run: kubectl apply -f stray.yaml
    narration:
      en: >-
        stray has its owner's name and UID right. But a reference has no namespace field, so the collector looks in
        default.
      zh-CN: stray 写对了所有者的名称和 UID。可是引用里没有命名空间字段，垃圾回收器只会在 default 里找。
    expect:
      - get: configmap stray
        count: 0
      - get: configmap parent -n other
        count: 1
  - run: kubectl get events --field-selector reason=OwnerRefInvalidNamespace -o custom-columns=REASON:.reason,OBJECT:.involvedObject.name
    narration:
      en: On a real cluster too, this Event is the only trace of what happened.
      zh-CN: 在真实集群里，这条 Event 同样是唯一的线索。
    expect:
      - output: stray
