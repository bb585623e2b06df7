version: 1
title:
  en: When undo is not enough
  zh-CN: 光回滚还不够
summary:
  en: A StatefulSet waits for a broken Pod to become Ready even after its template is mended, until you delete that Pod.
  zh-CN: 即使模板已经改好，StatefulSet 仍会等那个坏掉的 Pod 就绪，直到你把它删掉。
try:
  en: "Set podManagementPolicy: Parallel. The undo then replaces the broken Pod by itself."
  zh-CN: 把 podManagementPolicy 改成 Parallel，回滚就能自己替换掉坏的 Pod。
  at: "podManagementPolicy:"
images:
  mysql:8.44: pull-fails
files:
  mysql.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: mysql
    spec:
      replicas: 2
      serviceName: mysql
      podManagementPolicy: OrderedReady
      selector:
        matchLabels:
          app: mysql
      template:
        metadata:
          labels:
            app: mysql
        spec:
          containers:
            - name: mysql
              image: mysql:8.0
steps:
  - run: kubectl apply -f mysql.yaml
    detail: brief
    narration:
      en: Start with two healthy Pods.
      zh-CN: 先运行两个健康的 Pod。
    expect:
      - get: pods
        count: 2
  - run: kubectl set image statefulset/mysql mysql=mysql:8.44
    narration:
      en: A typo in the tag. mysql-1 is replaced and cannot start, so the update never reaches mysql-0.
      zh-CN: 镜像标签写错了。mysql-1 被替换后起不来，更新也就轮不到 mysql-0。
    expect:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: mysql:8.0 mysql:8.44
  - run: kubectl rollout undo statefulset/mysql
    narration:
      en: The template is right again. But the controller replaces nothing while a Pod is not Ready, not even that Pod.
      zh-CN: 模板改回来了。可是只要有 Pod 未就绪，控制器就不替换任何 Pod，连这个坏的也不例外。
    expect:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: mysql:8.0 mysql:8.44
  - run: kubectl delete pod mysql-1
    narration:
      en: Delete it by hand. It comes back from the mended template.
      zh-CN: 手动删掉它，它就会按改好的模板重建。
    expect:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: mysql:8.0 mysql:8.0
