version: 1
title:
  en: Referenced, not owned
  zh-CN: 引用，而非拥有
summary:
  en: What the user provides is only referred to, so that it outlives the instance.
  zh-CN: 用户自己提供的对象只引用、不拥有，这样它才能比实例活得更久。
try:
  en: "Change lifecycle: referenced to adopted. The user's Service is deleted with the Gateway."
  zh-CN: "把 lifecycle: referenced 改成 adopted，用户的 Service 就会随 Gateway 一起被删除。"
  at: "lifecycle: referenced"
operators: [operator.yaml]
files:
  operator.yaml: |
    name: gateway-operator
    for:
      apiVersion: example.com/v1
      kind: Gateway
    children:
      - lifecycle: referenced
        template:
          apiVersion: v1
          kind: Service
          metadata:
            name: $(spec.serviceName)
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
                    image: envoy:1.35
  front.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: front
    spec:
      selector:
        app: demo
      ports:
        - port: 9000
  demo.yaml: |
    apiVersion: example.com/v1
    kind: Gateway
    metadata:
      name: demo
    spec:
      replicas: 1
      serviceName: front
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
      en: >-
        This Gateway names a Service that its user will provide. The operator does not create it, and says that it is
        missing.
      zh-CN: 这个 Gateway 引用一个由用户提供的 Service。Operator 不会创建它，只报告它还不存在。
    expect:
      - get: gateway demo -o jsonpath={.status.conditions[0].status}/{.status.conditions[0].reason}
        equals: False/ReferenceMissing
  - run: kubectl apply -f front.yaml
    narration:
      en: The user provides it. The Gateway becomes Ready, and the Service gains no owner.
      zh-CN: 用户提供了它。Gateway 变为就绪，Service 没有因此多出所有者。
    expect:
      - get: gateway demo -o jsonpath={.status.conditions[0].status}/{.status.conditions[0].reason}
        equals: True/Reconciled
  - run: kubectl delete gateway demo
    narration:
      en: The Deployment goes with the Gateway. The Service stays.
      zh-CN: Deployment 随 Gateway 一起消失，Service 留了下来。
    expect:
      - get: deployments
        count: 0
      - get: service front
        count: 1
