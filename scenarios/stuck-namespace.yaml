version: 1
title:
  en: A namespace stays Terminating
  zh-CN: 命名空间停在 Terminating
summary:
  en: A namespace goes only when it is empty, so one object with a finalizer holds all of it.
  zh-CN: 命名空间要清空之后才会消失，所以一个带 finalizer 的对象就能拖住它。
try:
  en: >-
    Remove the finalizer from shop.yaml. The namespace is gone within the third step, so the last two fail with
    NotFound.
  zh-CN: 从 shop.yaml 里删掉 finalizer，命名空间在第三步就会消失，所以最后两步会以 NotFound 失败。
  at: "finalizers:"
files:
  shop.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: prices
      namespace: shop
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: orders
      namespace: shop
      finalizers:
        - example.com/archive
steps:
  - run: kubectl create namespace shop
    narration:
      en: Create a namespace.
      zh-CN: 创建一个命名空间。
  - run: kubectl apply -f shop.yaml
    narration:
      en: Put two ConfigMaps in it. One has a finalizer that no running controller knows.
      zh-CN: 放进两个 ConfigMap。其中一个带有 finalizer，却没有哪个运行中的控制器认得它。
  - run: kubectl delete namespace shop --wait=false && sleep 10
    narration:
      en: The namespace controller deletes everything inside, and finds that one object will not go.
      zh-CN: Namespace 控制器删除里面的所有对象，却发现有一个删不掉。
    expect:
      - get: namespace shop -o jsonpath={.status.phase}
        equals: Terminating
      - get: configmaps -n shop
        count: 1
  - run: kubectl get namespace shop -o jsonpath='{range .status.conditions[?(@.status=="True")]}{.message}{"\n"}{end}'
    narration:
      en: The conditions of the namespace say what is left, and which finalizer holds it.
      zh-CN: 命名空间的 condition 会告诉你还剩什么，又是被哪个 finalizer 拖住的。
    expect:
      - output: example.com/archive
  - run: kubectl patch configmap orders -n shop --type=json -p '[{"op":"remove","path":"/metadata/finalizers"}]' && kubectl wait --for=delete namespace/shop --timeout=120s
    narration:
      en: Clear the object's finalizer, not the namespace's. At its next look, the controller finds the namespace empty.
      zh-CN: 该摘的是这个对象的 finalizer，而不是命名空间的。控制器下次查看时，就会发现命名空间已经空了。
    expect:
      - get: namespace shop
        count: 0
