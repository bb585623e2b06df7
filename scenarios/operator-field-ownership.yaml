version: 1
title:
  en: Owning fields, not objects
  zh-CN: 拥有字段，而非整个对象
summary:
  en: An operator restores the fields that it manages, and keeps the rest.
  zh-CN: Operator 只恢复自己托管的字段，其余一概保留。
try:
  en: Manage all of metadata.annotations, not one key. The operator wipes out the other annotation.
  zh-CN: 改为托管整个 metadata.annotations，而不只是其中一个键。别人加的注解就会被 Operator 抹掉。
  at: metadata.annotations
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
          - metadata.annotations[example.com/tier]
        template:
          apiVersion: v1
          kind: Service
          metadata:
            name: $(metadata.name)
            annotations:
              example.com/tier: edge
          spec:
            selector:
              app: $(metadata.name)
            ports:
              - port: 80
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
      en: >-
        The API server fills in defaults and a cluster IP that no template mentions. The operator does not take those
        for drift.
      zh-CN: API Server 会补上模板里没有的默认值和 ClusterIP，Operator 不把它们当作漂移。
    expect:
      - get: service demo -o jsonpath={.spec.clusterIP}
        equals: 10.96.227.141
  - run: kubectl annotate service demo monitoring=on
    narration:
      en: Someone else adds an annotation. It is not a managed field, so nothing happens.
      zh-CN: 别人加了一条注解。它不是托管字段，所以什么也不会发生。
    expect:
      - get: service demo -o jsonpath={.metadata.annotations.monitoring}
        equals: "on"
  - run: kubectl patch service demo --type=merge -p '{"spec":{"ports":[{"port":8080}]}}'
    narration:
      en: The ports are managed, so this is undone. The diff shows that the annotation and the cluster IP survive.
      zh-CN: 端口是托管字段，这次修改会被撤销。从差异里可以看到，注解和 ClusterIP 都保住了。
    expect:
      - get: service demo -o jsonpath={.spec.ports[0].port}/{.metadata.annotations.monitoring}/{.spec.clusterIP}
        equals: 80/on/10.96.227.141
  - run: kubectl scale deployment demo --replicas=2
    narration:
      en: So is scaling by hand. The place to change replicas is the Gateway.
      zh-CN: 手动扩容同样会被撤销。要改副本数，应该改 Gateway。
    expect:
      - get: deployment demo -o jsonpath={.spec.replicas}
        equals: "1"
