version: 1
title:
  en: Two owners of one field
  zh-CN: 两个控制器争夺一个字段
summary:
  en: When an operator and an autoscaler both manage replicas, each does its job and the count never rests.
  zh-CN: Operator 和 HPA 同时托管副本数时，双方都没做错，副本数却来回振荡。
try:
  en: Take replicas out of demo.yaml. The fight never starts, and the patch fails, with no field left to remove.
  zh-CN: 从 demo.yaml 里删掉 replicas，争夺就不会发生；patch 那一步会失败，因为已经没有字段可删。
  at: "replicas: 1"
operators: [operator.yaml]
files:
  demo.yaml: |
    apiVersion: example.com/v1
    kind: Gateway
    metadata:
      name: demo
    spec:
      replicas: 1
      image: envoy:1.35
  operator.yaml: |
    name: gateway-operator
    for:
      apiVersion: example.com/v1
      kind: Gateway
    children:
      - lifecycle: owned
        awaits: Available
        manages:
          - spec.replicas
        template:
          apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: $(metadata.name)
          spec:
            replicas: $(spec.replicas)
            selector:
              matchLabels:
                app: $(metadata.name)
            template:
              metadata:
                labels:
                  app: $(metadata.name)
              spec:
                containers:
                  - name: gateway
                    image: $(spec.image)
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
      en: The Gateway asks for one replica, and the operator manages that field of the Deployment.
      zh-CN: Gateway 要求一个副本，Deployment 的这个字段由 Operator 托管。
  - run: kubectl autoscale deployment demo --min=2 --max=5
    narration:
      en: Now an autoscaler wants at least two.
      zh-CN: 现在 HPA 要求至少两个。
  - run: sleep 30
    narration:
      en: >-
        Every fifteen seconds the autoscaler raises the count, and the operator lowers it at once. No retry can settle
        this.
      zh-CN: HPA 每十五秒调高一次，Operator 立刻调回去。这不是重试能解决的问题。
    expect:
      - get: deployment demo -o jsonpath={.spec.replicas}
        equals: "1"
  - run: kubectl patch gateway demo --type=json -p '[{"op":"remove","path":"/spec/replicas"}]'
    narration:
      en: One side must give the field up. With no replicas in the Gateway, the operator no longer has an opinion.
      zh-CN: 必须有一方放弃这个字段。Gateway 里没有了 replicas，Operator 就不再过问。
  - run: sleep 12
    narration:
      en: The autoscaler raises the count once more, and this time it stays.
      zh-CN: HPA 再次调高副本数，这一次它留住了。
    expect:
      - get: deployment demo -o jsonpath={.status.readyReplicas}
        equals: "2"
