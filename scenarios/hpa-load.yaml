version: 1
title:
  en: Quick to grow, slow to shrink
  zh-CN: 扩得快，缩得慢
summary:
  en: An autoscaler adds replicas as soon as the load rises, but waits five minutes before it takes any away.
  zh-CN: 负载一升高，HPA 就增加副本；要减少副本，它却先等五分钟。
try:
  en: Raise the first load from 300m to 2000m. The formula asks for 20 Pods, and --max stops it at 6.
  zh-CN: 把第一次的负载从 300m 提高到 2000m。公式算出 20 个 Pod，但 --max 把它限制在 6 个。
  at: web 300m
files:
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
              resources:
                requests:
                  cpu: 200m
steps:
  - run: kubectl apply -f web.yaml
    detail: brief
    narration:
      en: One Pod, which requests 200m of CPU.
      zh-CN: 一个 Pod，申请了 200m CPU。
    expect:
      - get: pods
        count: 1
  - run: kubectl autoscale deployment web --min=1 --max=6 --cpu=50%
    narration:
      en: The autoscaler aims at 50% of that request, which is 100m for each Pod.
      zh-CN: HPA 的目标是申请量的 50%，也就是每个 Pod 100m。
  - run: sim load deployment/web 300m
    narration:
      en: The load rises to 300m, three times the target.
      zh-CN: 负载升到 300m，是目标的三倍。
  - run: sleep 30
    narration:
      en: The autoscaler looks every 15 seconds. At its next look, it triples the replicas.
      zh-CN: HPA 每 15 秒检查一次。下一次检查时，它把副本数调到三倍。
    expect:
      - get: pods
        count: 3
  - run: sim load deployment/web 100m
    narration:
      en: The load falls, and one Pod would do.
      zh-CN: 负载回落，一个 Pod 就够了。
  - run: sleep 60
    narration:
      en: It might be only a lull, so the autoscaler holds on to all three.
      zh-CN: 这也许只是暂时的，所以 HPA 把三个都先留着。
    expect:
      - get: pods
        count: 3
  - run: sleep 260
    narration:
      en: After five quiet minutes, it believes what it sees.
      zh-CN: 平静了五分钟之后，它才动手缩容。
    expect:
      - get: pods
        count: 1
