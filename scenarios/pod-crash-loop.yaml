version: 1
title:
  en: A crash loop
  zh-CN: 反复崩溃
summary:
  en: The kubelet restarts a container that ends, in the same Pod, and waits twice as long each time. CrashLoopBackOff is that wait.
  zh-CN: 容器退出后，kubelet 会在同一个 Pod 里重启它，而且每次等待的时间加倍。CrashLoopBackOff 说的就是这段等待。
try:
  en: "In the cluster tab, set exit: 0. An app that ends without an error loops just the same, since the restart policy is Always."
  zh-CN: 在“集群”页签里把 exit 改成 0。重启策略是 Always，所以正常退出的应用照样会陷入循环。
  at: "exit: 1"
view: timeline
nodes: 1
images:
  api:1:
    runsFor: 3
    exit: 1
    logs: starting api 1
    logsAtExit: "fatal: DATABASE_URL is not set"
files:
  api.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: api
    spec:
      containers:
        - name: app
          image: api:1
steps:
  - run: kubectl apply -f api.yaml && kubectl wait --for=jsonpath='{.status.containerStatuses[0].restartCount}'=3 pod/api --timeout=120s
    narration:
      en: The app ends after 3 seconds. The first restart comes at once, the next ones after at least 10 and 20 seconds.
      zh-CN: 应用运行 3 秒就退出。第一次重启是立即的，之后至少要等 10 秒、20 秒。
    expect:
      - get: pod api -o jsonpath={.status.containerStatuses[0].restartCount}
        equals: "3"
  - run: sleep 25 && kubectl get pod api
    narration:
      en: "Now the wait is 40 seconds, and it grows to 5 minutes. The status names the wait and not the cause: kubectl logs api shows that."
      zh-CN: 现在要等 40 秒，最长会涨到 5 分钟。状态只说明它在等待，不说明原因；原因要用 kubectl logs api 来看。
    expect:
      - output: CrashLoopBackOff
  - run: kubectl set image pod/api app=api:2 && kubectl wait --for=condition=Ready pod/api --timeout=60s
    narration:
      en: A new image starts with a clean record, so it does not wait. It is still the same Pod, with the same address.
      zh-CN: 新镜像没有失败记录，不用等待。Pod 还是原来那个，地址也没变。
    expect:
      - get: pod api -o jsonpath={.status.containerStatuses[0].restartCount}
        equals: "4"
