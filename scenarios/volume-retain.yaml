version: 1
title:
  en: Released is not available
  zh-CN: Released 不等于可用
summary:
  en: A retained volume remembers the claim that it served, and binds no other until someone clears that.
  zh-CN: 策略为 Retain 的卷会记住它服务过的 PVC；除非有人清掉这条记录，否则它不再绑定别的 PVC。
try:
  en: Set the storage of the claim to 20Gi. The volume is too small, and is never bound at all.
  zh-CN: 把 PVC 的 storage 改成 20Gi。卷太小，从一开始就绑定不上。
  at: "storage: 1Gi"
files:
  volume.yaml: |
    apiVersion: v1
    kind: PersistentVolume
    metadata:
      name: disk
    spec:
      storageClassName: manual
      persistentVolumeReclaimPolicy: Retain
      accessModes: [ReadWriteOnce]
      capacity:
        storage: 10Gi
      hostPath:
        path: /data
  claim.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: data
    spec:
      storageClassName: manual
      accessModes: [ReadWriteOnce]
      resources:
        requests:
          storage: 1Gi
steps:
  - run: kubectl apply -f volume.yaml
    narration:
      en: An administrator provides a volume whose data must outlive its claim.
      zh-CN: 管理员准备了一个卷，它的数据要比 PVC 活得更久。
    expect:
      - get: pv disk -o jsonpath={.status.phase}
        equals: Available
  - run: kubectl apply -f claim.yaml
    narration:
      en: A claim that fits is bound to it. The volume notes the claim, with its UID, in claimRef.
      zh-CN: 合适的 PVC 与它绑定。卷在 claimRef 里记下这个 PVC 和它的 UID。
    expect:
      - get: pv disk -o jsonpath={.status.phase}
        equals: Bound
  - run: kubectl delete pvc data
    narration:
      en: The claim goes. The volume is kept, as Released.
      zh-CN: PVC 被删除，卷保留下来，状态变为 Released。
    expect:
      - get: pv disk -o jsonpath={.status.phase}
        equals: Released
  - run: kubectl apply -f claim.yaml
    narration:
      en: "The same claim again has a new UID. It stays Pending: the volume may hold someone else's data."
      zh-CN: 同一份 PVC 再建一次，UID 却是新的。它停在 Pending，因为卷里可能是别人的数据。
    expect:
      - get: pvc data -o jsonpath={.status.phase}
        equals: Pending
  - run: kubectl patch pv disk -p '{"spec":{"claimRef":null}}' && sleep 20
    narration:
      en: Clear claimRef, and the volume is on offer again, old data included.
      zh-CN: 清掉 claimRef，这个卷就又可以绑定了，里面的旧数据也还在。
    expect:
      - get: pvc data -o jsonpath={.status.phase}
        equals: Bound
