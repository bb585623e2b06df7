version: 1
title:
  en: A claim that will not go
  zh-CN: 删不掉的 PVC
summary:
  en: A deleted claim stays Terminating for as long as a Pod uses it.
  zh-CN: 只要还有 Pod 在用，被删除的 PVC 就一直停在 Terminating。
try:
  en: "Add restartPolicy: Never to the Pod, so that it runs to its end. Even a finished Pod holds the claim."
  zh-CN: "给 Pod 加上 restartPolicy: Never，让它运行完就结束。即使 Pod 已经结束，也照样拖住 PVC。"
  at: "containers:"
files:
  db.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: data
    spec:
      accessModes: [ReadWriteOnce]
      resources:
        requests:
          storage: 1Gi
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: db
    spec:
      containers:
        - name: app
          image: mysql:8.0
      volumes:
        - name: data
          persistentVolumeClaim:
            claimName: data
steps:
  - run: kubectl apply -f db.yaml
    narration:
      en: A Pod uses a claim. The API server gives every claim a protection finalizer.
      zh-CN: 一个 Pod 在使用 PVC。API Server 会给每个 PVC 加上保护用的 finalizer。
    expect:
      - get: pvc data -o jsonpath={.status.phase}
        equals: Bound
  - run: kubectl delete pvc data --wait=false
    narration:
      en: kubectl says deleted, but the claim is only marked, and the Pod keeps its disk. The mark cannot be taken back.
      zh-CN: kubectl 说已删除，其实 PVC 只是被标记，Pod 的磁盘还在。这个标记无法撤销。
    expect:
      - output: deleted
      - get: pvc
        count: 1
  - run: kubectl delete pod db
    narration:
      en: Once the Pod goes, however much later, the claim follows, and under the policy Delete so does the data.
      zh-CN: 无论过多久，只要 Pod 一消失，PVC 就跟着消失；回收策略是 Delete，数据也一并没了。
    expect:
      - get: pvc,pv
        count: 0
