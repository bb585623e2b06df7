version: 1
title:
  en: Settings in a ConfigMap
  zh-CN: 把配置放进 ConfigMap
summary:
  en: One image serves everywhere, because its settings are stored beside it. A container reads them when it starts.
  zh-CN: 同一个镜像可以到处使用，因为配置是另外保存的。容器在启动时读取它们。
try:
  en: In pod.yaml, misspell the name of the ConfigMap. The container cannot be created.
  zh-CN: 在 pod.yaml 里把 ConfigMap 的名称写错，容器就无法创建。
  at: "configMapRef:"
nodes: 1
files:
  settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
    data:
      GREETING: hello
  pod.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
    spec:
      containers:
        - name: app
          image: nginx:1.27
          envFrom:
            - configMapRef:
                name: settings
steps:
  - run: kubectl apply -f settings.yaml
    narration:
      en: A ConfigMap holds settings. By itself it does nothing.
      zh-CN: ConfigMap 用来保存配置，它自己什么也不做。
    expect:
      - get: configmap settings
        count: 1
  - run: kubectl apply -f pod.yaml
    narration:
      en: This Pod names it. The kubelet turns each setting into an environment variable as it starts the container.
      zh-CN: 这个 Pod 引用了它。kubelet 启动容器时，把每项配置变成一个环境变量。
    expect:
      - get: pods --field-selector status.phase=Running
        count: 1
  - run: kubectl patch configmap settings -p '{"data":{"GREETING":"bye"}}'
    predict:
      question:
        en: Next, you change the greeting in the ConfigMap. What does the running Pod do?
        zh-CN: 接下来修改 ConfigMap 里的问候语。运行中的 Pod 会怎样？
      choices:
        - en: It restarts
          zh-CN: 它会重启
        - en: Its variable changes
          zh-CN: 它的环境变量跟着变
        - en: Nothing
          zh-CN: 没有任何变化
      answer: 3
    narration:
      en: Nothing happens to the Pod. Its variables were set when it started, so it goes on saying hello.
      zh-CN: Pod 没有任何变化。环境变量是启动时设好的，所以它说的仍然是 hello。
    expect:
      - get: pod web -o jsonpath={.status.containerStatuses[0].restartCount}
        equals: "0"
  - run: kubectl delete pod web && kubectl apply -f pod.yaml
    narration:
      en: Only a new start reads the new setting.
      zh-CN: 只有重新启动，才会读到新的配置。
    expect:
      - get: pods --field-selector status.phase=Running
        count: 1
exercise:
  task:
    en: "Add the setting COLOUR: blue to settings.yaml."
    zh-CN: "在 settings.yaml 里加一项配置 COLOUR: blue。"
  goals:
    - title:
        en: COLOUR is blue
        zh-CN: COLOUR 是 blue
      get: configmap settings -o jsonpath={.data.COLOUR}
      equals: blue
  hints:
    - en: Add a line under data, indented like the one above it.
      zh-CN: 在 data 下面加一行，缩进和上一行一样。
  solution:
    edit:
      - replace: "  GREETING: hello"
        with: "  GREETING: hello\n  COLOUR: blue"
