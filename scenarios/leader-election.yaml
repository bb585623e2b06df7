version: 1
title:
  en: The leader dies mid-rollout
  zh-CN: leader 在更新途中宕机
summary:
  en: Only the holder of a Lease runs the controllers, and its successor needs nothing but what is stored.
  zh-CN: 只有持有 Lease 的实例才运行控制器，而继任者只靠已存储的对象就能接着干。
try:
  en: Stop controller-manager-2 instead. It was only standing by, so the rollout does not notice.
  zh-CN: 改成停掉 controller-manager-2。它本来就只是待命，更新丝毫不受影响。
  at: sim stop controller-manager
controllerManagers: 2
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 1
      minReadySeconds: 5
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
  - run: kubectl apply -f web.yaml && kubectl rollout status deployment/web
    detail: brief
    narration:
      en: Two controller managers are running. The first holds the Lease, so its controllers do the work.
      zh-CN: 两个 controller manager 都在运行。第一个持有 Lease，干活的是它的控制器。
  - run: kubectl set image deployment/web app=nginx:1.28
    narration:
      en: Start a rollout. The new Pod must be Ready for five seconds before the old one may go.
      zh-CN: 开始更新。新 Pod 要就绪满五秒，旧 Pod 才能删除。
    expect:
      - get: pods
        count: 2
  - run: sim stop controller-manager
    narration:
      en: The leader dies, with its caches, queues and timers. The rollout stops half-way.
      zh-CN: leader 宕机，它的缓存、队列和定时器一并消失。更新停在半途。
    expect:
      - get: pods
        count: 2
  - run: sleep 15
    narration:
      en: >-
        Once the Lease has run out, the second takes over. It lists what is stored, sees two ReplicaSets, and finishes
        the job.
      zh-CN: Lease 过期后，第二个实例接手。它列出已存储的对象，看到两个 ReplicaSet，便把更新做完。
    expect:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: nginx:1.28
      - get: lease kube-controller-manager -n kube-system -o jsonpath={.spec.leaseTransitions}
        equals: "1"
