version: 1
title:
  en: "Repair: healthy Pods, no answer"
  zh-CN: 修复：Pod 都正常，就是访问不了
summary:
  en: Every Pod is Ready, and every request fails.
  zh-CN: 每个 Pod 都已就绪，每个请求却都失败。
try:
  en: "Let the Service select app: api. Both Pods get traffic at once."
  zh-CN: "让 Service 选择 app: api，两个 Pod 立刻就有流量了。"
  at: "app: api-server"
files:
  api.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 2
      selector:
        matchLabels:
          app: api
      template:
        metadata:
          labels:
            app: api
        spec:
          containers:
            - name: app
              image: nginx:1.27
  service.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: api
    spec:
      selector:
        app: api-server
      ports:
        - port: 80
steps:
  - run: kubectl apply -f api.yaml
    detail: brief
    narration:
      en: The app starts without trouble.
      zh-CN: 应用顺利启动。
    expect:
      - get: pods --field-selector status.phase=Running
        count: 2
  - run: kubectl apply -f service.yaml
    narration:
      en: Its Service is accepted too. But no client gets an answer.
      zh-CN: 它的 Service 也创建成功了。可是客户端得不到任何应答。
    expect:
      - get: endpointslices -l kubernetes.io/service-name=api -o jsonpath='{.items[*].endpoints[?(@.conditions.ready==true)].conditions.ready}'
        equals: ""
exercise:
  task:
    en: Get traffic to both Pods.
    zh-CN: 让两个 Pod 都收到流量。
  goals:
    - title:
        en: 2 Pods serve api
        zh-CN: 2 个 Pod 在为 api 服务
      serving: service/api
      count: 2
  hints:
    - en: Compare the Service's selector with kubectl get pods --show-labels.
      zh-CN: 把 Service 的选择器和 kubectl get pods --show-labels 的结果比一比。
    - en: Change the selector in service.yaml.
      zh-CN: 修改 service.yaml 里的选择器。
  solution:
    edit:
      - replace: "app: api-server"
        with: "app: api"
