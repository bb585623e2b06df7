version: 1
title:
  en: The same name and the same disk
  zh-CN: 名称不变，磁盘不变
summary:
  en: A replaced StatefulSet Pod is a new object that takes over the name, the DNS name and the claim of the old one.
  zh-CN: StatefulSet 重建的 Pod 是一个新对象，却沿用旧 Pod 的名称、DNS 名称和 PVC。
try:
  en: Change serviceName to other. The Pods are still endpoints, but lose their own DNS names.
  zh-CN: 把 serviceName 改成 other。Pod 仍然是端点，却没有了各自的 DNS 名称。
  at: "serviceName:"
files:
  mysql.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: mysql
    spec:
      replicas: 2
      serviceName: mysql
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
    ---
    apiVersion: v1
    kind: Service
    metadata:
      name: mysql
    spec:
      clusterIP: None
      selector:
        app: mysql
      ports:
        - port: 3306
steps:
  - run: kubectl apply -f mysql.yaml
    detail: brief
    narration:
      en: Each Pod gets a claim of its own and, through the headless Service, a DNS name of its own.
      zh-CN: 每个 Pod 都有自己的 PVC，并通过 Headless Service 得到自己的 DNS 名称。
    expect:
      - get: pvc
        count: 2
  - run: kubectl delete pod mysql-1
    predict:
      question:
        en: Next, you delete mysql-1. What is its replacement called?
        zh-CN: 接下来删除 mysql-1。补上来的 Pod 叫什么？
      choices:
        - en: mysql-1
          zh-CN: mysql-1
        - en: It gets the next free number
          zh-CN: 用下一个没用过的序号
        - en: It gets a random name
          zh-CN: 随机的名称
      answer: 1
    narration:
      en: Delete one. Its successor must wait until the name is free, so there are never two of mysql-1.
      zh-CN: 删掉一个。继任者要等名称空出来才能创建，所以绝不会同时有两个 mysql-1。
    expect:
      - get: pods
        count: 2
      - get: pvc
        count: 2
  - run: kubectl get pod mysql-1 -o custom-columns=HOST:.spec.hostname,SUBDOMAIN:.spec.subdomain,CLAIM:.spec.volumes[0].persistentVolumeClaim.claimName
    narration:
      en: The UID and the IP address are new. Clients still find it as mysql-1.mysql, and its data is where it was.
      zh-CN: UID 和 IP 地址是新的，但客户端仍然用 mysql-1.mysql 找到它，数据也还在原处。
    expect:
      - output: data-mysql-1
