version: 1
title:
  en: The same name is not ownership
  zh-CN: 同名不等于属于自己
summary:
  en: An operator changes only the objects that name its instance as their controller, by UID.
  zh-CN: Operator 只修改那些按 UID 把它的实例记为所有者的对象。
try:
  en: >-
    Change lifecycle: owned to adopted. The operator rewrites the other team's Service, which is then deleted with the
    Gateway.
  zh-CN: "把 lifecycle: owned 改成 adopted。Operator 会改写别人的 Service，最后它还会随 Gateway 一起被删除。"
  at: "lifecycle: owned"
operators: [operator.yaml]
files:
  operator.yaml: |
    name: gateway-operator
    for:
      apiVersion: example.com/v1
      kind: Gateway
    children:
      - lifecycle: owned
        manages:
          - spec.selector
          - spec.ports
        template:
          apiVersion: v1
          kind: Service
          metadata:
            name: $(metadata.name)
          spec:
            selector:
              app: $(metadata.name)
            ports:
              - port: 80
  theirs.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: demo
    spec:
      selector:
        app: billing
      ports:
        - port: 9000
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
  - run: kubectl apply -f theirs.yaml
    narration:
      en: Another team has a Service called demo, on port 9000. It has no owner.
      zh-CN: 另一个团队有个名叫 demo 的 Service，端口是 9000，没有所有者。
  - run: kubectl apply -f demo.yaml
    narration:
      en: >-
        The Gateway demo needs a Service of that very name. The operator reports the conflict and leaves the choice to
        a person.
      zh-CN: Gateway demo 恰好需要同名的 Service。Operator 报告冲突，把选择留给人来做。
    expect:
      - get: gateway demo -o jsonpath={.status.conditions[0].status}/{.status.conditions[0].reason}
        equals: False/NameConflict
      - get: service demo -o jsonpath={.spec.ports[0].port}{.metadata.ownerReferences}
        equals: "9000"
  - run: kubectl delete gateway demo
    narration:
      en: Delete the Gateway. The other team's Service was never its dependent, so it stays.
      zh-CN: 删除 Gateway。别人的 Service 从来不是它的附属对象，所以安然无恙。
    expect:
      - get: service demo
        count: 1
