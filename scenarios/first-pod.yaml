version: 1
title:
  en: Your first Pod
  zh-CN: 第一个 Pod
summary:
  en: Kubernetes runs programs for you. You describe one in a file, and it appears as a Pod.
  zh-CN: Kubernetes 替你运行程序。你在文件里描述一个程序，它就以 Pod 的形式出现。
try:
  en: Rename the Pod from hello to mine. The same story plays, with your name in it.
  zh-CN: 把 Pod 的名称从 hello 改成 mine。同样的过程会再演一遍，只是换成了你起的名字。
  at: "name: hello"
nodes: 1
files:
  pod.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: hello
    spec:
      containers:
        - name: app
          image: nginx:1.27
steps:
  - run: kubectl apply -f pod.yaml
    narration:
      en: "A Pod is one running copy of an app. You start nothing yourself: you hand a description to the API server."
      zh-CN: Pod 是应用的一个运行副本。你不用自己启动什么，只要把一份描述交给 API Server。
    expect:
      - get: pods --field-selector status.phase=Running
        count: 1
  - run: kubectl get pods
    narration:
      en: Ask what there is. 1/1 means that the Pod's one container is Ready.
      zh-CN: 问一问现在有什么。1/1 表示这个 Pod 唯一的容器已经就绪。
    expect:
      - output: Running
exercise:
  task:
    en: Start a second Pod, called world, from the image nginx.
    zh-CN: 用镜像 nginx 再启动一个 Pod，名叫 world。
  goals:
    - title:
        en: world is running
        zh-CN: world 在运行
      get: pods --field-selector metadata.name=world,status.phase=Running
      count: 1
  hints:
    - en: "You need no file for a simple Pod. Type into the terminal: kubectl run NAME --image=IMAGE"
      zh-CN: 简单的 Pod 不用写文件。在终端里输入：kubectl run 名称 --image=镜像
  solution:
    run:
      - kubectl run world --image=nginx
