version: 1
title:
  en: Labels are an interface
  zh-CN: 标签是一种接口
summary:
  en: A selector should use only the labels that never change.
  zh-CN: 选择器应当只用永不变化的标签。
try:
  en: "Make the Service, and only the Service, select app: $(spec.release). The Pod is healthy, and gets no traffic."
  zh-CN: "只把 Service 的选择器改成 app: $(spec.release)。Pod 很健康，却收不到任何流量。"
  at: "kind: Service"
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
      - lifecycle: owned
        awaits: Available
        manages:
          - spec.template.metadata.labels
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
                  release: $(spec.release)
              spec:
                containers:
                  - name: gateway
                    image: envoy:1.35
  demo.yaml: |
    apiVersion: example.com/v1
    kind: Gateway
    metadata:
      name: demo
    spec:
      replicas: 1
      release: blue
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
        The Service, the Deployment and the Pod agree on one label, app. The release is an extra label that nothing
        selects.
      zh-CN: Service、Deployment 和 Pod 靠同一个标签 app 对上。release 只是附加标签，没有选择器用它。
    expect:
      - get: endpointslices -l kubernetes.io/service-name=demo -o jsonpath={.items[*].endpoints[*].conditions.ready}
        equals: true
  - run: kubectl patch gateway demo --type=merge -p '{"spec":{"release":"green"}}'
    narration:
      en: A new release replaces the Pod, and the Service follows without a change.
      zh-CN: 新版本替换了 Pod，Service 不用改就跟上了。
    expect:
      - get: endpointslices -l kubernetes.io/service-name=demo -o jsonpath={.items[*].endpoints[*].conditions.ready}
        equals: true
      - get: pods -l release=green
        count: 1
  - run: kubectl patch deployment demo -p '{"spec":{"selector":{"matchLabels":{"release":"green"}}}}'
    narration:
      en: "Had the release been in the Deployment's selector, it could never change: a selector cannot be edited."
      zh-CN: 假如 release 写进了 Deployment 的选择器，它就再也改不了了：选择器不可修改。
    expect:
      - output: field is immutable
