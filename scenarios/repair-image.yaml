version: 1
title:
  en: "Repair: the release that never arrived"
  zh-CN: 修复：一直没上线的新版本
summary:
  en: Last night's release is still not out. Find out why, and get it out without an outage.
  zh-CN: 昨晚的发布到现在还没完成。找出原因，并在不中断服务的前提下完成它。
try:
  en: Set the image to shop:2.0 in the last step. The rollout then finishes by itself.
  zh-CN: 把最后一步的镜像改成 shop:2.0，发布就会自己完成。
  at: app=shop:2.O
images:
  shop:2.O: pull-fails
files:
  shop.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: shop
    spec:
      replicas: 2
      selector:
        matchLabels:
          app: shop
      template:
        metadata:
          labels:
            app: shop
        spec:
          containers:
            - name: app
              image: shop:1.0
steps:
  - run: kubectl apply -f shop.yaml
    detail: brief
    narration:
      en: The shop runs version 1.0.
      zh-CN: 商店运行着 1.0 版。
    expect:
      - get: pods
        count: 2
  - run: kubectl set image deployment/shop app=shop:2.O
    narration:
      en: A colleague released version 2.0, and went home.
      zh-CN: 同事发布了 2.0 版，然后就下班了。
    expect:
      - get: pods
        count: 3
exercise:
  task:
    en: Get shop:2.0 out, and keep 2 Pods Ready throughout.
    zh-CN: 把 shop:2.0 发布出去，期间始终保持 2 个 Pod 就绪。
  goals:
    - title:
        en: both Pods run shop:2.0
        zh-CN: 两个 Pod 都是 shop:2.0
      get: pods -o jsonpath={.items[*].spec.containers[0].image}
      equals: shop:2.0 shop:2.0
    - title:
        en: never fewer than 2 Ready
        zh-CN: 始终不少于 2 个就绪
      serving: deployment/shop
      atLeast: 2
  hints:
    - en: Click what is red or amber, and read the Inspector.
      zh-CN: 点击红色或黄色的对象，看看详情里怎么说。
    - en: Look closely at the last character of the tag.
      zh-CN: 仔细看看镜像 tag 的最后一个字符。
  solution:
    run:
      - kubectl set image deployment/shop app=shop:2.0
