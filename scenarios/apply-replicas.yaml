version: 1
title:
  en: What apply remembers
  zh-CN: apply 记得什么
summary:
  en: >-
    kubectl apply removes the fields that it set last time and your file has since dropped, and leaves all others
    alone.
  zh-CN: kubectl apply 会删掉它上次写过、而文件里已经没有的字段，其余字段一概不动。
try:
  en: Apply web.yaml in the last step. A file that names replicas undoes the scaling every time.
  zh-CN: 把最后一步改成 apply web.yaml。只要文件里写了 replicas，每次 apply 都会撤销扩容。
  at: "--replicas=3\nkubectl apply"
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 2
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
  no-replicas.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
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
  - run: kubectl apply -f web.yaml
    detail: brief
    narration:
      en: "Apply a file with replicas: 2. kubectl keeps a copy of it in an annotation."
      zh-CN: "apply 一个写着 replicas: 2 的文件。kubectl 会把这份内容存进一条注解。"
    expect:
      - get: pods
        count: 2
  - run: kubectl apply -f no-replicas.yaml
    narration:
      en: >-
        Drop that line, say to make way for an autoscaler. kubectl removes the field, and it falls back to its default
        of 1.
      zh-CN: 删掉这一行，比如想把副本数交给 HPA。kubectl 于是删除该字段，它退回默认值 1。
    expect:
      - get: pods
        count: 1
  - run: kubectl scale deployment web --replicas=3
    narration:
      en: Now someone else sets the count.
      zh-CN: 现在由别人来设置副本数。
    expect:
      - get: pods
        count: 3
  - run: kubectl apply -f no-replicas.yaml
    narration:
      en: "The same file again, and this time nothing happens: neither it nor the remembered copy mentions replicas."
      zh-CN: 再 apply 同一个文件，这次什么也没发生：文件和注解里的那份内容都没有提到 replicas。
    expect:
      - output: unchanged
      - get: pods
        count: 3
