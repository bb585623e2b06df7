version: 1
title:
  en: A finalizer, or the collector?
  zh-CN: finalizer 与垃圾回收
summary:
  en: The collector removes what is owned; only a finalizer can remove what is not.
  zh-CN: 垃圾回收器只清理有所有者的对象，其余的只能靠 finalizer。
try:
  en: Delete the finalizer line. The Gateway goes at once, and its registration is left behind for good.
  zh-CN: 删掉 finalizer 那一行。Gateway 立即消失，它的登记却永远留在了那里。
  at: "finalizer:"
operators: [operator.yaml]
files:
  operator.yaml: |
    name: gateway-operator
    for:
      apiVersion: example.com/v1
      kind: Gateway
    finalizer: example.com/registration
    children:
      - lifecycle: external
        template:
          apiVersion: v1
          kind: ConfigMap
          metadata:
            name: reg-$(metadata.name)
            labels:
              registered: $(metadata.name)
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
        The operator makes a Deployment and a Service that the Gateway owns, and a registration that stands for an
        outside system.
      zh-CN: Operator 创建归 Gateway 所有的 Deployment 和 Service，还有一份代表外部系统的登记。
    expect:
      - get: gateway demo -o jsonpath={.status.conditions[0].status}/{.status.conditions[0].reason}
        equals: True/Reconciled
  - run: sim stop gateway-operator
    narration:
      en: Now the operator dies.
      zh-CN: 现在让 Operator 停止运行。
  - run: kubectl delete gateway demo --wait=false
    narration:
      en: >-
        The deletion hangs: nobody is there to take the finalizer off, and while the owner exists the collector has
        nothing to do.
      zh-CN: 删除卡住了：没有人来移除 finalizer，而只要所有者还在，垃圾回收器就无事可做。
    expect:
      - get: gateway/demo deployment/demo configmap/reg-demo
        count: 3
  - run: sim start gateway-operator
    narration:
      en: >-
        Back again, the operator deletes the registration and lets go. Only then does the collector remove the
        Deployment and the Service.
      zh-CN: Operator 恢复后删除登记并放手。这之后，垃圾回收器才清理 Deployment 和 Service。
    expect:
      - get: gateway/demo deployment/demo service/demo configmap/reg-demo
        count: 0
