version: 1
title:
  en: Missing configuration
  zh-CN: 缺少配置
summary:
  en: The API server accepts a Pod that names a ConfigMap that does not exist. The kubelet finds out, and keeps trying.
  zh-CN: Pod 引用了不存在的 ConfigMap，API Server 照样接受。发现问题的是 kubelet，它会一直重试。
try:
  en: "Add optional: true below the key. The app starts at once, without its variable."
  zh-CN: "在 key 下面加一行 optional: true。应用立即启动，只是没有这个环境变量。"
  at: "key: host"
nodes: 1
files:
  web.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
    spec:
      containers:
        - name: app
          image: web:1
          env:
            - name: DATABASE_HOST
              valueFrom:
                configMapKeyRef:
                  name: settings
                  key: host
steps:
  - run: kubectl apply -f web.yaml && sleep 5 && kubectl get pod web
    narration:
      en: The Pod gets a node and its image. Its container cannot be created, since there is no ConfigMap called settings.
      zh-CN: Pod 分到了节点，镜像也有了。但没有名为 settings 的 ConfigMap，容器无法创建。
    expect:
      - get: pods
        count: 1
  - run: kubectl create configmap settings --from-literal=HOST=db && sleep 34 && kubectl get pod web -o jsonpath='{.status.containerStatuses[0].state.waiting.message}'
    narration:
      en: "The ConfigMap is not enough: the key must match too, and HOST is not host."
      zh-CN: 光有 ConfigMap 还不够，键名也得对上，而 HOST 不是 host。
    expect:
      - output: couldn't find key host
  - run: kubectl patch configmap settings -p '{"data":{"host":"db"}}' && kubectl wait --for=condition=Ready pod/web
    narration:
      en: Nobody touches the Pod. The kubelet's next try, 10 to 15 seconds after its last, finds the key.
      zh-CN: 不需要动 Pod。kubelet 每隔 10 到 15 秒重试一次，下一次就找到了这个键。
    expect:
      - get: pod web -o jsonpath={.status.containerStatuses[0].restartCount}
        equals: "0"
