version: 1
title:
  en: Ready is not yet available
  zh-CN: 就绪不等于可用
summary:
  en: "The status tells three things apart: that the spec was seen, that a Pod is Ready, and that it is available."
  zh-CN: status 区分三件事：spec 已被处理、Pod 已就绪、Pod 已可用。
try:
  en: "Set minReadySeconds: 0, the default. A Pod is then available the moment it is Ready."
  zh-CN: 把 minReadySeconds 改成默认值 0，Pod 一就绪就算可用。
  at: "minReadySeconds:"
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 1
      minReadySeconds: 15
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
    narration:
      en: This Deployment trusts a Pod only once it has been Ready for 15 seconds.
      zh-CN: 这个 Deployment 要等 Pod 持续就绪 15 秒，才认为它可用。
    expect:
      - get: deployment web -o jsonpath={.status.readyReplicas}/{.status.availableReplicas}
        equals: 1/
  - run: kubectl get deployment web -o custom-columns=GENERATION:.metadata.generation,OBSERVED:.status.observedGeneration,READY:.status.readyReplicas,AVAILABLE:.status.availableReplicas
    narration:
      en: >-
        observedGeneration has caught up with generation. That only says that the controller has seen this spec:
        nothing is available yet.
      zh-CN: observedGeneration 已经追上 generation，但这只说明控制器处理过这份 spec：此时还没有可用的副本。
    expect:
      - output: <none>
  - run: kubectl wait --for=condition=Available deployment/web
    narration:
      en: Nothing happens to the Pod. Time passes, and the controllers count again.
      zh-CN: Pod 没有任何变化。只是时间到了，控制器重新计数。
    expect:
      - get: deployment web -o jsonpath={.status.availableReplicas}
        equals: "1"
  - run: kubectl get deployment web -o jsonpath='{range .status.conditions[*]}{.type}={.status} {.reason}{"\n"}{end}'
    narration:
      en: Progressing stays True when a rollout is over. It is the reason, NewReplicaSetAvailable, that says so.
      zh-CN: 发布结束后，Progressing 仍然是 True。要看 reason：NewReplicaSetAvailable 才表示已经完成。
    expect:
      - output: Progressing=True NewReplicaSetAvailable
