version: 1
title:
  en: Graceful shutdown
  zh-CN: 优雅停止
summary:
  en: A deleted Pod leaves its Service and is told to stop at the same time. A preStop hook lets the traffic drain first.
  zh-CN: Pod 被删除时，退出 Service 和收到停止信号是同时发生的。preStop 钩子可以让流量先排空。
try:
  en: "Set terminationGracePeriodSeconds: 10. The hook uses 8 of them, and the app is killed before it has finished."
  zh-CN: 把 terminationGracePeriodSeconds 改成 10。钩子用掉了 8 秒，应用还没收尾就被杀掉。
  at: "terminationGracePeriodSeconds:"
nodes: 1
images:
  web:1:
    stopsIn: 6
files:
  web.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      labels:
        app: web
    spec:
      terminationGracePeriodSeconds: 30
      containers:
        - name: app
          image: web:1
          lifecycle:
            preStop:
              sleep:
                seconds: 8
    ---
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
  - run: kubectl apply -f web.yaml && kubectl wait --for=condition=Ready pod/web
    narration:
      en: One Pod serves behind a Service.
      zh-CN: Service 后面有一个 Pod 在提供服务。
    expect:
      - get: endpointslices -l kubernetes.io/service-name=web -o jsonpath={.items[0].endpoints[0].conditions.ready}
        equals: "true"
  - run: kubectl delete pod web --wait=false && sleep 3 && kubectl get endpointslices -l kubernetes.io/service-name=web -o jsonpath='{.items[0].endpoints[0].conditions}' && kubectl wait --for=delete pod/web
    narration:
      en: The endpoint is withdrawn at once, while the hook keeps the app running for 8 seconds. Then comes SIGTERM, and the app takes 6 more.
      zh-CN: 端点立即被撤下，钩子则让应用再运行 8 秒。然后才发出 SIGTERM，应用又用了 6 秒收尾。
    expect:
      - output: "\"ready\":false"
      - get: pods
        count: 0
