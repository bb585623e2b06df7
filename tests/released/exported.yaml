version: 1
title:
  en: A shop
  zh-CN: 一家商店
summary: Every key of the first version.
try: Scale it.
view: nodes
nodes:
- capacity:
    cpu: "8"
  labels:
    size: big
  name: big
- name: spare
  taints:
  - effect: NoSchedule
    key: spare
images:
  shop:2: pull-fails
controllerManagers: 1
seed: 7
watchLagMs: 2
files:
  login.yaml: |
    # Made up, for the lesson.
    apiVersion: v1
    kind: Secret
    metadata:
      name: login # edited
    stringData:
      password: open-sesame
steps:
  - run: kubectl apply -f login.yaml
    narration:
      en: The password comes first.
      zh-CN: 先创建密码。
    expect:
    - equals: b3Blbi1zZXNhbWU=
      get: secret login -o jsonpath={.data.password}
  - run: |
      kubectl apply -f - <<EOF
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: hours}
      EOF
  - run: kubectl create deployment shop --image=shop:1 --replicas=2
  - run: after 0.2 kubectl scale deployment shop --replicas=3
    expect:
    - exit: 0
    - output: scaled
    - count: 3
      get: pods
variants:
  - title: a bad image
    steps:
      - run: kubectl set image deployment/shop shop=shop:2
  - title: a deletion
    steps:
      - run: kubectl delete deployment shop
