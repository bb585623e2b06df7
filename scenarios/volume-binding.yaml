version: 1
title:
  en: A claim waits for its Pod
  zh-CN: PVC 在等它的 Pod
summary:
  en: Under WaitForFirstConsumer a volume is made only once the scheduler has picked a node for a Pod that needs it.
  zh-CN: 在 WaitForFirstConsumer 模式下，要等调度器为用到它的 Pod 选好节点，卷才会被制备。
try:
  en: Misspell the claimName in pod.yaml. The Pod waits for a claim, the claim for a Pod, and both stay Pending.
  zh-CN: 把 pod.yaml 里的 claimName 故意写错。Pod 等 PVC，PVC 等 Pod，两个都一直是 Pending。
  at: "claimName:"
files:
  claim.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: data
    spec:
      accessModes: [ReadWriteOnce]
      resources:
        requests:
          storage: 1Gi
  pod.yaml: |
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
  - run: kubectl apply -f claim.yaml
    narration:
      en: "The claim stays Pending, and nothing is wrong: nobody knows yet where the disk will be needed."
      zh-CN: PVC 停在 Pending，但这不是故障：现在还不知道磁盘该建在哪里。
    expect:
      - get: pvc data -o jsonpath={.status.phase}
        equals: Pending
  - run: kubectl apply -f pod.yaml
    narration:
      en: >-
        A Pod uses it. The scheduler picks a node, a volume is made and bound to the claim, and only then is the Pod
        placed.
      zh-CN: 有 Pod 要用它了。调度器选定节点，制备器创建卷，PV 控制器把卷和 PVC 绑定，然后 Pod 才被调度。
    expect:
      - get: pvc data -o jsonpath={.status.phase}
        equals: Bound
      - get: pod db -o jsonpath={.status.phase}
        equals: Running
  - run: kubectl delete pod db
    narration:
      en: The Pod uses the claim but does not own it, so the claim and its volume stay.
      zh-CN: Pod 只是使用 PVC，并不拥有它，所以 PVC 和卷都还在。
    expect:
      - get: pvc,pv
        count: 2
