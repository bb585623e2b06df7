version: 1
title:
  en: No room to surge
  zh-CN: 新 Pod 没有位置
summary:
  en: With one GPU, the new Pod waits for the old one to go and the old one waits for the new one to be Ready.
  zh-CN: 只有一块 GPU 时，新 Pod 等旧 Pod 让位，旧 Pod 又等新 Pod 就绪。
try:
  en: Give the node a second GPU. The rollout finishes by itself.
  zh-CN: 给节点再加一块 GPU，更新就能自己完成。
  at: "nvidia.com/gpu: \"1\""
view: nodes
nodes:
  - name: gpu-1
    capacity:
      nvidia.com/gpu: "1"
files:
  vllm.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: vllm-demo
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: vllm-demo
      template:
        metadata:
          labels:
            app: vllm-demo
        spec:
          containers:
            - name: vllm
              image: vllm/vllm-openai:v0.27.1
              resources:
                limits:
                  nvidia.com/gpu: 1
steps:
  - run: kubectl apply -f vllm.yaml
    detail: brief
    narration:
      en: One replica takes the cluster's only GPU.
      zh-CN: 一个副本占用了集群里唯一的 GPU。
    expect:
      - get: pods
        count: 1
  - run: kubectl set image deployment/vllm-demo vllm=vllm/vllm-openai:v0.28.0
    narration:
      en: >-
        By default the new Pod starts before the old one stops. It finds no free GPU, and each now waits for the
        other.
      zh-CN: 默认策略是先启动新 Pod，再停掉旧的。新 Pod 找不到空闲的 GPU，双方就这样互相等着。
    expect:
      - get: pods --field-selector status.phase=Pending
        count: 1
  - run: kubectl patch deployment vllm-demo -p '{"spec":{"strategy":{"rollingUpdate":{"maxUnavailable":1}}}}'
    narration:
      en: Allow one Pod to be unavailable. The old one gives up the GPU, at the price of a short outage.
      zh-CN: 允许一个 Pod 不可用。旧 Pod 让出 GPU，代价是服务短暂中断。
    expect:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: vllm/vllm-openai:v0.28.0
      - get: pods -o jsonpath={..phase}
        equals: Running
