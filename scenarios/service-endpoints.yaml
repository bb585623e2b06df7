version: 1
title:
  en: Who gets the traffic
  zh-CN: 流量发给谁
summary:
  en: A Service sends traffic to the Pods that match its selector and are Ready, and a controller keeps that list.
  zh-CN: Service 只把流量发给匹配选择器且已就绪的 Pod，这份名单由一个控制器维护。
try:
  en: "Add publishNotReadyAddresses: true to the spec of the Service. The failing Pod then keeps its traffic."
  zh-CN: "在 Service 的 spec 里加上 publishNotReadyAddresses: true，探针失败的 Pod 就仍然会收到流量。"
  at: "selector:"
files:
  pods.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web-a
      labels:
        app: web
    spec:
      containers:
        - name: app
          image: nginx:1.27
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: web-b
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
steps:
  - run: kubectl apply -f pods.yaml
    narration:
      en: Two Pods with the label app=web.
      zh-CN: 两个带 app=web 标签的 Pod。
    expect:
      - get: pods
        count: 2
  - run: kubectl apply -f service.yaml
    narration:
      en: A Service holds only a selector. The addresses go into an EndpointSlice that it owns.
      zh-CN: Service 里只有选择器，具体地址写在归它所有的 EndpointSlice 里。
    expect:
      - get: endpointslices -o jsonpath={..ready}
        equals: true true
  - run: sim unready pod/web-a
    narration:
      en: A readiness probe fails. The Pod is not restarted, and stays on the list, but marked as not ready.
      zh-CN: 就绪探针失败了。Pod 不会重启，也还在名单上，只是被标为未就绪。
    expect:
      - get: endpointslices -o jsonpath='{.items[*].endpoints[?(@.conditions.ready==true)].targetRef.name}'
        equals: web-b
  - run: kubectl label pod web-b app=other --overwrite
    narration:
      en: The healthy Pod loses its label, and leaves the list. Both Pods run, and the Service has nobody to send to.
      zh-CN: 健康的那个 Pod 改了标签，从名单上消失。两个 Pod 都在运行，Service 却无处转发。
    expect:
      - get: endpointslices -o jsonpath='{.items[*].endpoints[?(@.conditions.ready==true)].targetRef.name}'
        equals: ""
      - get: pods
        count: 2
