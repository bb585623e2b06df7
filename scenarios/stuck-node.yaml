version: 1
title:
  en: A StatefulSet on a dead node
  zh-CN: 节点宕机后的 StatefulSet
summary:
  en: A StatefulSet does not replace a Pod that might still be running, so someone must declare its node dead.
  zh-CN: 只要旧 Pod 可能还在运行，StatefulSet 就不会替换它，必须有人宣布那个节点已经停机。
try:
  en: Make the kind a Deployment, and drop serviceName. The replacement starts without waiting for anyone.
  zh-CN: 把 kind 改成 Deployment 并删掉 serviceName，替补就不用等任何人，直接启动。
  at: "kind: StatefulSet"
view: nodes
nodes: 2
files:
  mysql.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: mysql
    spec:
      replicas: 1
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
          tolerations:
            - key: node.kubernetes.io/unreachable
              operator: Exists
              effect: NoExecute
              tolerationSeconds: 5
          affinity:
            nodeAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 100
                  preference:
                    matchExpressions:
                      - key: kubernetes.io/hostname
                        operator: In
                        values: [worker-1]
steps:
  - run: kubectl apply -f mysql.yaml
    detail: brief
    narration:
      en: mysql-0 prefers worker-1, and tolerates its loss for only five seconds.
      zh-CN: mysql-0 优先运行在 worker-1 上，对节点失联只容忍五秒。
    expect:
      - get: pods --sort-by=.spec.nodeName -o jsonpath={.items[*].spec.nodeName}
        equals: worker-1
  - run: sim stop node/worker-1
    narration:
      en: worker-1 falls silent. It may be dead, or only cut off and still writing to its disk.
      zh-CN: worker-1 失联了。它可能已经宕机，也可能只是断了网，还在写磁盘。
  - run: sleep 75
    narration:
      en: The Pod is deleted, but no kubelet confirms it. The name stays taken, so there is no replacement.
      zh-CN: Pod 被删除，却没有 kubelet 来确认。名称一直被占着，也就不会有替补。
    expect:
      - get: pods --sort-by=.spec.nodeName -o jsonpath={.items[*].spec.nodeName}
        equals: worker-1
      - get: pod mysql-0 -o jsonpath={.metadata.deletionGracePeriodSeconds}
        equals: "30"
  - run: kubectl taint node worker-1 node.kubernetes.io/out-of-service:NoExecute && sleep 25
    narration:
      en: >-
        Make sure that the machine is off, and say so with this taint. The Pod collector frees the name, and mysql-0
        starts on worker-2.
      zh-CN: 确认机器确实已经关机，再用这个污点告诉集群。Pod 回收器释放了名称，mysql-0 在 worker-2 上启动。
    expect:
      - get: pods --sort-by=.spec.nodeName -o jsonpath={.items[*].spec.nodeName}
        equals: worker-2
