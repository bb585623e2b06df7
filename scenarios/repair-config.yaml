version: 1
title:
  en: "Repair: it worked on staging"
  zh-CN: 修复：在测试环境明明是好的
summary:
  en: The same manifest starts elsewhere. Here its container is never created.
  zh-CN: 同一份清单在别处能启动，在这里却连容器都创建不出来。
try:
  en: Call the key url in the first step. The Pod then starts at once.
  zh-CN: 把第一步里的键名改成 url，Pod 就会立即启动。
  at: --from-literal=uri
nodes: 1
files:
  billing.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: billing
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: billing
      template:
        metadata:
          labels:
            app: billing
        spec:
          containers:
            - name: app
              image: billing:1
              env:
                - name: DATABASE_URL
                  valueFrom:
                    configMapKeyRef:
                      name: database
                      key: url
steps:
  - run: kubectl create configmap database --from-literal=uri=db:5432
    narration:
      en: The settings for this cluster were typed in by hand.
      zh-CN: 这个集群的配置是手工输入的。
    expect:
      - get: configmap database
        count: 1
  - run: kubectl apply -f billing.yaml && sleep 5 && kubectl get pods
    narration:
      en: The Pod gets a node and its image, and no further.
      zh-CN: Pod 分到了节点，镜像也有了，然后就停在那里。
    expect:
      - output: CreateContainerConfigError
exercise:
  task:
    en: Get billing running.
    zh-CN: 让 billing 运行起来。
  goals:
    - title:
        en: billing has a Ready Pod
        zh-CN: billing 有一个就绪的 Pod
      serving: deployment/billing
      count: 1
  hints:
    - en: Click what is red or amber, and read the Inspector.
      zh-CN: 点击红色或黄色的对象，看看详情里怎么说。
    - en: The Pod and the ConfigMap disagree about a key. Either side can give way.
      zh-CN: Pod 和 ConfigMap 对一个键名的说法不一致，改哪一边都行。
  solution:
    edit:
      - replace: "key: url"
        with: "key: uri"
