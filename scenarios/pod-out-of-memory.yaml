version: 1
title:
  en: Running out of memory
  zh-CN: 内存耗尽
summary:
  en: A container that passes its memory limit is killed by the kernel, with no warning. Only its last state tells.
  zh-CN: 容器用量超过内存上限，就会被内核直接杀掉，没有任何预警。只有它的上一次状态记着这件事。
try:
  en: "In the cluster tab, set exit: 137. The status is the same and the reason is Error: 137 says that it was killed, and only OOMKilled says why."
  zh-CN: 在“集群”页签里把 exit 改成 137。退出码没变，原因却成了 Error：137 只说明它被杀了，OOMKilled 才说明为什么。
  at: "exit: OOMKilled"
nodes: 1
images:
  cache:1:
    runsFor: 20
    exit: OOMKilled
files:
  cache.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: cache
    spec:
      containers:
        - name: app
          image: cache:1
          resources:
            limits:
              memory: 64Mi
steps:
  - run: kubectl apply -f cache.yaml && kubectl wait --for=condition=Ready pod/cache
    narration:
      en: Nothing really runs here. The cluster tab says that this app passes its limit after 20 seconds.
      zh-CN: 这里并没有真的运行程序。“集群”页签里声明了：这个应用在 20 秒后会超出上限。
    expect:
      - get: pod cache -o jsonpath={.status.phase}
        equals: Running
  - run: sleep 26 && kubectl get pod cache
    narration:
      en: It is killed with no grace period, and started again. A moment later the Pod looks well, but for one restart.
      zh-CN: 它被直接杀掉，没有宽限期，随后又被重启。片刻之后 Pod 看起来一切正常，只是多了一次重启。
    expect:
      - get: pod cache -o jsonpath={.status.containerStatuses[0].restartCount}
        equals: "1"
  - run: kubectl get pod cache -o jsonpath='{.status.containerStatuses[0].lastState.terminated.reason} {.status.containerStatuses[0].lastState.terminated.exitCode}'
    narration:
      en: "The last state keeps the reason. Raise the limit or use less memory: a restart mends neither."
      zh-CN: 上一次状态里保存着原因。要么提高上限，要么少用内存，重启解决不了问题。
    expect:
      - output: OOMKilled 137
