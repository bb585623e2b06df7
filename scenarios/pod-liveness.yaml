version: 1
title:
  en: A liveness probe kills a slow start
  zh-CN: 存活探针杀死了启动慢的应用
summary:
  en: A liveness probe cannot tell an app that hangs from one that is still starting. A startup probe holds it off.
  zh-CN: 存活探针分不清应用是卡死了，还是仍在启动。启动探针可以让它先别动手。
try:
  en: In patient.yaml, set the startup probe's failureThreshold to 3. It gives up after 15 seconds, so the app is killed again and the last wait fails.
  zh-CN: 在 patient.yaml 里把启动探针的 failureThreshold 改成 3。它 15 秒后就放弃，应用再次被杀，最后的等待会失败。
  at: "failureThreshold: 12"
view: timeline
controls:
  - label: {en: warm-up, zh-CN: 预热}
    sets: "warmUp:"
    slider: {min: 0, max: 70, unit: s}
nodes: 1
images:
  shop:1:
    warmUp: 25
files:
  shop.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: shop
    spec:
      containers:
        - name: app
          image: shop:1
          livenessProbe:
            httpGet:
              path: /healthz
              port: 8080
            periodSeconds: 3
            failureThreshold: 4
  patient.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: shop
    spec:
      containers:
        - name: app
          image: shop:1
          startupProbe:
            httpGet:
              path: /healthz
              port: 8080
            periodSeconds: 5
            failureThreshold: 12
          livenessProbe:
            httpGet:
              path: /healthz
              port: 8080
            periodSeconds: 3
            failureThreshold: 4
steps:
  - run: kubectl apply -f shop.yaml && sleep 19 && kubectl get pod shop
    narration:
      en: The app needs 25 seconds to start, and the probe allows it 12. The kubelet kills it, and it starts from nothing again.
      zh-CN: 应用启动要 25 秒，探针却只给它 12 秒。kubelet 把它杀掉，它只好从头再来。
    expect:
      - get: pod shop -o jsonpath={.status.containerStatuses[0].lastState.terminated.reason}
        equals: Completed
  - run: kubectl delete pod shop
    narration:
      en: It would never get through. A Pod's probes cannot be edited, so replace the Pod.
      zh-CN: 这样永远起不来。Pod 的探针不能修改，只能换一个 Pod。
    expect:
      - get: pods
        count: 0
  - run: kubectl apply -f patient.yaml && kubectl wait --for=condition=Ready pod/shop --timeout=50s && kubectl get pod shop
    narration:
      en: The startup probe allows 60 seconds, and the liveness probe begins only once it has passed. No restart.
      zh-CN: 启动探针给了 60 秒，它通过之后存活探针才开始工作。这次没有重启。
    expect:
      - get: pod shop -o jsonpath={.status.containerStatuses[0].restartCount}
        equals: "0"
