version: 1
title:
  en: From Deployment to Pod
  zh-CN: 从 Deployment 到 Pod
summary:
  en: >-
    Two controllers turn one Deployment into a running Pod without ever talking to each other. Try replicas: 2, with
    only one GPU.
  zh-CN: "两个控制器从不直接通信，却把一个 Deployment 变成了运行中的 Pod。试试改成 replicas: 2，而 GPU 只有一块。"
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
        You store a wish: one replica of this template. Watch who picks it up, and notice that every arrow starts or
        ends at the API server.
      zh-CN: 你提交的只是一个期望：这个模板要有一个副本。看看谁来接手，并留意每个箭头都从 API Server 出发，或指向它。
    expect:
      - get: pods -o jsonpath={.items[*].spec.nodeName}
        equals: gpu-1
      - get: replicasets
        count: 1
  - run: kubectl get deployments,replicasets,pods
    narration:
      en: >-
        Each name extends its owner's. The hash comes from the Pod template, so it is the same on every run; only
        the Pod's suffix is random.
      zh-CN: 每个名称都在所有者名称后加一段。哈希由 Pod 模板算出，每次运行都一样；只有 Pod 的后缀是随机的。
    expect:
      - output: Running
