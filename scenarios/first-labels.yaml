version: 1
title:
  en: Labels pick Pods
  zh-CN: 用标签挑选 Pod
summary:
  en: Pods come and go, so nothing refers to them by name. They carry labels, and a selector picks them.
  zh-CN: Pod 来来去去，所以没有谁按名称引用它们。它们带着标签，由选择器来挑。
try:
  en: Delete with -l app=db instead. The two web Pods stay.
  zh-CN: 改用 -l app=db 来删除，两个 web Pod 就会留下。
  at: delete pods -l app=web
nodes: 1
files:
  pods.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: red
      labels:
        app: web
    spec:
      containers:
        - name: app
          image: nginx:1.27
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: green
      labels:
        app: web
    spec:
      containers:
        - name: app
          image: nginx:1.27
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: store
      labels:
        app: db
    spec:
      containers:
        - name: app
          image: nginx:1.27
steps:
  - run: kubectl apply -f pods.yaml
    narration:
      en: "Three Pods, each with a label: a key and a value that you choose."
      zh-CN: 三个 Pod，各带一个标签。标签是你自己定的一对键和值。
    expect:
      - get: pods
        count: 3
  - run: kubectl get pods -l app=web -o name
    narration:
      en: The selector app=web picks whichever Pods have that label right now.
      zh-CN: 选择器 app=web 选中的是此刻带有这个标签的 Pod。
    expect:
      - output: pod/green
  - run: kubectl label pod green app=test --overwrite
    narration:
      en: A label can change at any time. The Pod keeps running, and belongs to another group.
      zh-CN: 标签随时可以改。Pod 照常运行，只是归到了另一组。
    expect:
      - get: pods -l app=web
        count: 1
  - run: kubectl delete pods -l app=web
    predict:
      question:
        en: Next, you delete the Pods with app=web. Which go?
        zh-CN: 接下来删除带 app=web 的 Pod。哪些会消失？
      choices:
        - en: red and green
          zh-CN: red 和 green
        - en: Only red
          zh-CN: 只有 red
        - en: All three
          zh-CN: 三个都会
      answer: 2
    narration:
      en: Only red still has the label, so only red goes.
      zh-CN: 只有 red 还带着这个标签，所以只有它被删除。
    expect:
      - get: pods
        count: 2
exercise:
  task:
    en: Give both remaining Pods the label team=shop.
    zh-CN: 给剩下的两个 Pod 都加上标签 team=shop。
  goals:
    - title:
        en: 2 Pods have team=shop
        zh-CN: 2 个 Pod 带有 team=shop
      get: pods -l team=shop
      count: 2
  hints:
    - en: kubectl label pod NAME KEY=VALUE labels one Pod. With --all in place of the name, it labels every one.
      zh-CN: kubectl label pod 名称 键=值 给一个 Pod 加标签。把名称换成 --all，就是给所有 Pod 加。
  solution:
    run:
      - kubectl label pods --all team=shop
