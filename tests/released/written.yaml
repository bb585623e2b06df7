version: 1
title: {en: A shop, zh-CN: 一家商店}
summary: Every key of the first version.
try: Scale it.
view: nodes
seed: 7
watchLagMs: 2
nodes:
  - {name: big, labels: {size: big}, capacity: {cpu: "8"}}
  - {name: spare, taints: [{key: spare, effect: NoSchedule}]}
images:
  shop:2: pull-fails
files:
  login.yaml: |
    # Made up, for the lesson.
    apiVersion: v1
    kind: Secret
    metadata:
      name: login
    stringData:
      password: open-sesame
steps:
  - run: kubectl apply -f login.yaml
    narration: {en: The password comes first., zh-CN: 先创建密码。}
    expect:
      - get: secret login -o jsonpath={.data.password}
        equals: b3Blbi1zZXNhbWU=
  - |
    kubectl apply -f - <<EOF
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: hours}
    EOF
  - kubectl create deployment shop --image=shop:1 --replicas=2
  - run: after 0.2 kubectl scale deployment shop --replicas=3
    expect: [{exit: 0}, {output: scaled}, {get: pods, count: 3}]
variants:
  - title: a bad image
    steps: [kubectl set image deployment/shop shop=shop:2]
  - title: a deletion
    steps: [kubectl delete deployment shop]
