version: 1
title:
  en: One address for many Pods
  zh-CN: 多个 Pod，一个地址
summary:
  en: Each Pod has an address that dies with it. A Service is one that lasts, and passes traffic on.
  zh-CN: 每个 Pod 的地址都随它一起消失。Service 提供一个固定的地址，再把流量转给它们。
try:
  en: "Change the Service's selector to app: shop. It picks no Pod, and every request fails."
  zh-CN: "把 Service 的选择器改成 app: shop。它选不中任何 Pod，所有请求都会失败。"
  at: "selector:"
nodes: 1
files:
  red.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: red
      labels:
        app: web
    spec:
      containers:
        - name: app
          image: nginx:1.27
  service.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: web
    spec:
      selector:
        app: web
      ports:
        - port: 80
  green.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: green
      labels:
        app: web
    spec:
      containers:
        - name: app
          image: nginx:1.27
steps:
  - run: kubectl apply -f red.yaml
    narration:
      en: Start with one Pod, which has the label app=web.
      zh-CN: 先启动一个 Pod，它带着标签 app=web。
    expect:
      - get: pods
        count: 1
  - run: kubectl apply -f service.yaml
    narration:
      en: A Service selects app=web. Clients call it by its name, and it passes them on to the Pod.
      zh-CN: Service 选择 app=web。客户端按名称访问它，它再把请求转给 Pod。
    expect:
      - get: endpointslices -l kubernetes.io/service-name=web -o jsonpath='{.items[*].endpoints[?(@.conditions.ready==true)].conditions.ready}'
        equals: "true"
  - run: kubectl apply -f green.yaml
    narration:
      en: A second Pod has the same label. Nobody tells the Service, and yet it shares the traffic as soon as it is Ready.
      zh-CN: 第二个 Pod 带着同样的标签。没有人通知 Service，但这个 Pod 一就绪，就分到了流量。
    expect:
      - get: endpointslices -l kubernetes.io/service-name=web -o jsonpath='{.items[*].endpoints[?(@.conditions.ready==true)].conditions.ready}'
        equals: true true
  - run: kubectl delete pod red
    narration:
      en: The first Pod goes. Clients still call the same name, and notice nothing.
      zh-CN: 第一个 Pod 没了。客户端访问的还是同一个名称，毫无察觉。
    expect:
      - get: endpointslices -l kubernetes.io/service-name=web -o jsonpath='{.items[*].endpoints[?(@.conditions.ready==true)].conditions.ready}'
        equals: "true"
exercise:
  task:
    en: Start another Pod that gets traffic from the Service web.
    zh-CN: 再启动一个能从 Service web 收到流量的 Pod。
  goals:
    - title:
        en: 2 Pods serve web
        zh-CN: 2 个 Pod 在为 web 服务
      serving: service/web
      count: 2
  hints:
    - en: The Service goes by labels, not by names.
      zh-CN: Service 只认标签，不认名称。
    - en: kubectl run takes --labels=KEY=VALUE.
      zh-CN: kubectl run 可以带 --labels=键=值。
  solution:
    run:
      - kubectl run blue --image=nginx --labels=app=web
