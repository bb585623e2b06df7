version: 1
title:
  en: Owners outside any namespace
  zh-CN: 集群级的所有者
summary:
  en: A cluster-scoped object can own a namespaced one, but the other way round nothing is ever collected.
  zh-CN: 集群级对象可以拥有命名空间里的对象；反过来写，则永远不会被回收。
try:
  en: "Make gold the owner of silver too: give it the same reference as settings. Both then go with gold."
  zh-CN: 让 silver 也归 gold 所有：把它的引用改得和 settings 的一样。两者就都会随 gold 一起消失。
  at: "name: silver"
files:
  owners.yaml: |
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata:
      name: gold
    value: 100
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: local
  dependents.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      ownerReferences:
        - apiVersion: scheduling.k8s.io/v1
          kind: PriorityClass
          name: gold
          uid: $(kubectl get priorityclass gold -o jsonpath='{.metadata.uid}')
    ---
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata:
      name: silver
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: local
          uid: $(kubectl get configmap local -o jsonpath='{.metadata.uid}')
    value: 100
steps:
  - run: kubectl apply -f owners.yaml
    narration:
      en: "Two owners: the PriorityClass gold belongs to no namespace, and the ConfigMap local lives in one."
      zh-CN: 两个所有者：PriorityClass gold 不属于任何命名空间，ConfigMap local 则在命名空间里。
  - run: kubectl apply -f dependents.yaml
    narration:
      en: Each gets a dependent of the other scope. The API server accepts both.
      zh-CN: 各给它们一个作用域相反的附属对象。API Server 两个都接受了。
    expect:
      - get: configmap/settings priorityclass/silver
        count: 2
  - run: kubectl delete priorityclass gold
    narration:
      en: A cluster-scoped owner can be looked up from anywhere, so this cascades as usual.
      zh-CN: 集群级的所有者从哪里都查得到，所以级联删除照常进行。
    expect:
      - get: configmap settings
        count: 0
  - run: kubectl delete configmap local
    narration:
      en: >-
        silver has no namespace in which to look for its owner. The collector cannot tell that the owner is gone, and
        silver stays.
      zh-CN: silver 没有命名空间，也就无处查找它的所有者。垃圾回收器无法确认所有者已经消失，silver 于是留了下来。
    expect:
      - get: priorityclass silver
        count: 1
