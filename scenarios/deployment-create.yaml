version: 1
title:
  en: From Deployment to Pod
  zh-CN: 从 Deployment 到 Pod
summary:
  en: Two controllers turn one Deployment into a running Pod without ever talking to each other.
  zh-CN: 两个控制器从不直接通信，却把一个 Deployment 变成了运行中的 Pod。
try:
  en: "Set replicas: 2. There is only one GPU, so the second Pod is created but finds no node."
  zh-CN: 把 replicas 改成 2。GPU 只有一块，第二个 Pod 会被创建，却找不到节点。
  at: "replicas: 1"
nodes:
  - name: worker-1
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
    narration:
      en: >-
        You only store a desired state: one replica. Watch who picks it up. Every arrow starts or ends at the API
        server.
      zh-CN: 你提交的只是期望状态：这个模板要有一个副本。看看谁来接手，并留意每个箭头要么从 API Server 出发，要么指向它。
    expect:
      - get: pods -o jsonpath={.items[*].spec.nodeName}
        equals: gpu-1
      - get: replicasets
        count: 1
  - run: kubectl get deployments,replicasets,pods
    narration:
      en: >-
        Each name extends its owner's. The hash comes from the template and is the same on every run; only the suffix
        is random.
      zh-CN: 每个名称都在所有者名称后加一段。哈希由 Pod 模板算出，每次运行都一样；只有 Pod 的后缀是随机的。
    expect:
      - output: Running
