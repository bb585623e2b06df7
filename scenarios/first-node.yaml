version: 1
title:
  en: Nodes and their kubelets
  zh-CN: 节点和它的 kubelet
summary:
  en: A Pod needs a machine. The scheduler picks one, and the kubelet on it does the work.
  zh-CN: Pod 需要一台机器。调度器负责挑选，机器上的 kubelet 负责干活。
try:
  en: "Let giant ask for cpu: 2 instead of 100. It then fits, and starts."
  zh-CN: 把 giant 申请的 cpu 从 100 改成 2。它就放得下，也能启动了。
  at: "cpu: 100"
view: nodes
nodes:
  - name: worker-1
  - name: worker-2
    labels:
      disk: fast
files:
  db.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: db
    spec:
      nodeSelector:
        disk: fast
      containers:
        - name: app
          image: nginx:1.27
  giant.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: giant
    spec:
      containers:
        - name: app
          image: nginx:1.27
          resources:
            requests:
              cpu: 100
steps:
  - run: kubectl apply -f db.yaml
    narration:
      en: A node is a machine. This Pod wants one with a fast disk. The scheduler finds it, and the kubelet there starts the container.
      zh-CN: 节点就是一台机器。这个 Pod 想要带高速磁盘的节点。调度器找到它，那里的 kubelet 启动容器。
    expect:
      - get: pod db -o jsonpath={.spec.nodeName}
        equals: worker-2
  - run: kubectl apply -f giant.yaml
    predict:
      question:
        en: The next Pod asks for 100 CPUs, and each node has 16. What happens?
        zh-CN: 下一个 Pod 申请 100 个 CPU，而每个节点只有 16 个。会发生什么？
      choices:
        - en: kubectl reports an error
          zh-CN: kubectl 报错
        - en: The Pod waits
          zh-CN: Pod 一直等着
        - en: It runs, slowly
          zh-CN: 它能运行，只是很慢
      answer: 2
    narration:
      en: No node has 100 CPUs. The Pod is stored all the same, and waits as Pending until one does.
      zh-CN: 没有哪个节点有 100 个 CPU。Pod 照样被保存下来，保持 Pending，一直等到有节点放得下。
    expect:
      - get: pod giant -o jsonpath={.status.phase}
        equals: Pending
exercise:
  task:
    en: Change giant.yaml so that giant runs.
    zh-CN: 修改 giant.yaml，让 giant 运行起来。
  goals:
    - title:
        en: giant is running
        zh-CN: giant 在运行
      get: pod giant -o jsonpath={.status.phase}
      equals: Running
  hints:
    - en: A Pod must fit on one node. Look at what it requests.
      zh-CN: 一个 Pod 必须整个放进一个节点。看看它申请了多少资源。
  solution:
    edit:
      - replace: "cpu: 100"
        with: "cpu: 2"
