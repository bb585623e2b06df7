version: 1
title:
  en: A Pod that is never created
  zh-CN: 根本没建出来的 Pod
summary:
  en: >-
    A quota refuses the ReplicaSet controller and not you, so the apply succeeds and there is no failed Pod to look
    at.
  zh-CN: 配额拒绝的是 ReplicaSet 控制器而不是你，所以 apply 会成功，也找不到出错的 Pod。
try:
  en: >-
    Make the quota --hard=requests.cpu=8. It has room to spare, and yet refuses every Pod, because they state no
    request. The last step then fails, since a limit on Pods is not what holds them back.
  zh-CN: 把配额改成 --hard=requests.cpu=8。额度绰绰有余，却一个 Pod 也建不出来，因为它们没有声明 CPU 申请量。最后一步也会因此失败：拦住它们的并不是 Pod 数量的上限。
  at: --hard=pods=2
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 3
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
            - name: app
              image: nginx:1.27
steps:
  - run: kubectl create quota team --hard=pods=2
    narration:
      en: This namespace may have two Pods.
      zh-CN: 这个命名空间最多只能有两个 Pod。
  - run: kubectl apply -f web.yaml
    detail: brief
    narration:
      en: Ask for three. The Deployment is accepted, and the refusal comes two levels down.
      zh-CN: 要三个副本。Deployment 被接受了，拒绝发生在往下两层的地方。
    expect:
      - exit: 0
      - get: pods
        count: 2
  - run: kubectl get deployments,pods
    narration:
      en: >-
        Every Pod is healthy, and one is missing. The reason is in the ReplicaFailure condition and in the Events of
        the ReplicaSet.
      zh-CN: 每个 Pod 都很健康，只是少了一个。原因写在 ReplicaFailure 这条 condition 和 ReplicaSet 的 Event 里。
    expect:
      - output: 2/3
  - run: kubectl patch quota team -p '{"spec":{"hard":{"pods":"3"}}}' && kubectl rollout status deployment/web
    narration:
      en: Raise the quota. The controller does not watch quotas, so the third Pod comes only with its next retry.
      zh-CN: 提高配额。控制器并不监听配额，第三个 Pod 要等它下一次重试才会出现。
    expect:
      - get: pods
        count: 3
