version: 1
title:
  en: A name used twice
  zh-CN: 名称被再次使用
summary:
  en: A registration that is named after the UID is safe from an old instance's late clean-up.
  zh-CN: 登记以 UID 命名，旧实例迟到的清理就伤不到新实例。
try:
  en: >-
    Name the registration after metadata.name instead of metadata.uid. The old clean-up deletes the new instance's
    registration.
  zh-CN: 把登记名称里的 metadata.uid 改成 metadata.name，旧的清理就会删掉新实例的登记。
  at: metadata.uid
operators: [operator.yaml]
files:
  operator.yaml: |
    name: gateway-operator
    for:
      apiVersion: example.com/v1
      kind: Gateway
    finalizer: example.com/registration
    cleanupSeconds: 10
    children:
      - lifecycle: external
        template:
          apiVersion: v1
          kind: ConfigMap
          metadata:
            name: reg-$(metadata.uid)
            labels:
              registered: $(metadata.name)
  demo.yaml: |
    apiVersion: example.com/v1
    kind: Gateway
    metadata:
      name: demo
    spec:
      replicas: 1
  crd.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: gateways.example.com
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Gateway, plural: gateways}
      versions:
        - name: v1
          served: true
          storage: true
          subresources: {status: {}}
          schema:
            openAPIV3Schema:
              type: object
              x-kubernetes-preserve-unknown-fields: true
steps:
  - run: kubectl apply -f crd.yaml
    narration:
      en: Define the kind Gateway. The operator is already running, and waits for one.
      zh-CN: 先定义 Gateway 这种类型。Operator 已在运行，正等着它的实例。
  - run: kubectl apply -f demo.yaml
    narration:
      en: The first demo is registered in an outside system that is slow to forget.
      zh-CN: 第一个 demo 登记到了一个注销很慢的外部系统。
  - run: kubectl delete gateway demo --wait=false
    narration:
      en: Delete it. The clean-up will take ten seconds.
      zh-CN: 删除它。清理需要十秒。
  - run: kubectl patch gateway demo --type=json -p '[{"op":"remove","path":"/metadata/finalizers"}]'
    narration:
      en: Someone loses patience and takes the finalizer off by hand. The clean-up is still under way.
      zh-CN: 有人等不及，手动移除了 finalizer。清理仍在进行。
    expect:
      - get: gateways
        count: 0
  - run: kubectl apply -f demo.yaml
    narration:
      en: A second demo has the same name and a new UID, so it gets a registration of its own.
      zh-CN: 第二个 demo 名称相同，UID 却是新的，因此有自己的登记。
  - run: sleep 5
    narration:
      en: The old clean-up ends at last, and deletes only the old registration.
      zh-CN: 旧的清理终于完成，删掉的只是旧登记。
    expect:
      - get: configmaps -l registered=demo
        count: 1
