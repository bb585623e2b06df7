version: 1
title:
  en: Why you want a controller
  zh-CN: 为什么需要控制器
summary:
  en: A Pod that is gone stays gone. A controller remembers what you asked for, and brings it back.
  zh-CN: Pod 没了就是没了。控制器记得你要的是什么，会把它补回来。
try:
  en: "Set replicas: 3. Three Pods are deleted, and three come back."
  zh-CN: 把 replicas 改成 3。删掉三个 Pod，就会回来三个。
  at: "replicas: 1"
nodes: 1
files:
  pod.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: alone
    spec:
      containers:
        - name: app
          image: nginx:1.27
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 1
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
  - run: kubectl apply -f pod.yaml
    narration:
      en: One Pod by itself, as before.
      zh-CN: 和之前一样，先单独启动一个 Pod。
    expect:
      - get: pods
        count: 1
  - run: kubectl apply -f web.yaml
    detail: brief
    narration:
      en: "A Deployment says: there should always be one replica of this. Controllers turn that wish into a Pod."
      zh-CN: Deployment 说的是：这个应用应该始终有一个副本。控制器把这个愿望变成一个 Pod。
    expect:
      - get: pods
        count: 2
  - run: kubectl delete pods --all
    predict:
      question:
        en: Next, you delete both Pods. How many are there afterwards?
        zh-CN: 接下来把两个 Pod 都删掉。之后还有几个？
      choices:
        - en: None
          zh-CN: 一个也没有
        - en: One
          zh-CN: 一个
        - en: Two
          zh-CN: 两个
      answer: 2
    narration:
      en: Both go. Nobody misses the lone one. But a controller counts 0 where you asked for 1, and makes a new Pod.
      zh-CN: 两个都被删了。单独的那个没有人管。而控制器发现你要 1 个、现在是 0 个，于是新建了一个 Pod。
    expect:
      - get: pods
        count: 1
      - get: pods -l app=web
        count: 1
exercise:
  task:
    en: Have 3 Pods of web running, without creating any yourself.
    zh-CN: 让 web 有 3 个 Pod 在运行，但不要自己去创建 Pod。
  goals:
    - title:
        en: web has 3 Ready Pods
        zh-CN: web 有 3 个就绪的 Pod
      serving: deployment/web
      count: 3
  hints:
    - en: "Change the wish, and leave the work to the controllers: replicas in web.yaml, or kubectl scale."
      zh-CN: 只改愿望，把活留给控制器：修改 web.yaml 里的 replicas，或者用 kubectl scale。
  solution:
    edit:
      - replace: "replicas: 1"
        with: "replicas: 3"
