version: 1
title:
  en: A StatefulSet starts in order
  zh-CN: StatefulSet 按序创建
summary:
  en: >-
    A StatefulSet starts each Pod only once the one before is Ready, and gives each a name and a claim that outlast
    it. Try podManagementPolicy: Parallel.
  zh-CN: "StatefulSet 等前一个 Pod 就绪才创建下一个，并给每个 Pod 固定的名称和存储。试试 podManagementPolicy: Parallel。"
files:
  mysql.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: mysql
    spec:
      serviceName: mysql
      replicas: 3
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
      volumeClaimTemplates:
        - metadata:
            name: data
          spec:
            accessModes: [ReadWriteOnce]
            resources:
              requests:
                storage: 10Gi
steps:
  - run: kubectl apply -f mysql.yaml
    narration:
      en: >-
        There is no ReplicaSet here. The StatefulSet controller creates the Pods itself, from ordinal 0 upwards,
        each after its claim.
      zh-CN: 这里没有 ReplicaSet。StatefulSet 控制器亲自创建 Pod，从序号 0 开始，每次先建 PVC，再建 Pod。
    expect:
      - get: pods -o jsonpath={.items[*].metadata.name}
        equals: mysql-0 mysql-1 mysql-2
      - get: pvc
        count: 3
  - run: kubectl delete pod mysql-1
    narration:
      en: Delete the middle Pod. It comes back under the same name, and mounts the same claim.
      zh-CN: 删掉中间的 Pod。它会以同样的名称回来，挂载同一个 PVC。
    expect:
      - get: pod mysql-1 -o jsonpath={.spec.volumes[0].persistentVolumeClaim.claimName}
        equals: data-mysql-1
  - run: kubectl scale statefulset mysql --replicas=1
    narration:
      en: Scaling down goes in reverse, one Pod at a time. The claims have no owner, so they stay.
      zh-CN: 缩容按相反的顺序逐个进行。PVC 没有所有者，所以会留下。
    expect:
      - get: pods
        count: 1
      - get: pvc
        count: 3
