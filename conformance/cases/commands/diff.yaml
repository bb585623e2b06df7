title: Diff shows what an apply would change, and changes nothing
files:
  first.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      labels: {team: a}
    spec:
      replicas: 1
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - {name: app, image: "nginx:1.27"}
  second.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      labels: {tier: b}
    spec:
      replicas: 2
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - {name: app, image: "nginx:1.28"}
  negative.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      labels: {team: a}
    spec:
      replicas: -1
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - {name: app, image: "nginx:1.27"}
  several.yaml: |
    apiVersion: v1
    kind: Service
    metadata: {name: b}
    spec: {clusterIP: None}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: a, labels: {set: x}}
    data: {k: v}
    datta: {}
    ---
    apiVersion: v1
    kind: Namespace
    metadata: {name: shop}
  unknown.yaml: |
    apiVersion: v1
    kind: Gadget
    metadata: {name: a, labels: {set: x}}
  nameless.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {generateName: a-}
steps:
  - run: kubectl diff -f first.yaml | grep -vE '/tmp/|creationTimestamp|uid|resourceVersion'
  - run: kubectl diff -f first.yaml > /dev/null
  - run: kubectl apply -f first.yaml
  - run: kubectl diff -f first.yaml
  - run: kubectl diff -f second.yaml | grep -vE '/tmp/|creationTimestamp|uid|resourceVersion'
  - run: kubectl diff -f second.yaml --server-side | grep -vE '/tmp/|creationTimestamp|uid|resourceVersion'
  - run: kubectl apply -f second.yaml --server-side --dry-run=server -o jsonpath='{.metadata.labels}'
  - run: kubectl scale deployment web --replicas=3
  - run: kubectl diff -f first.yaml | grep -vE '/tmp/|creationTimestamp|uid|resourceVersion'
  - run: kubectl diff -f first.yaml --server-side > /dev/null
  - run: |-
      kubectl diff -f first.yaml --server-side --force-conflicts | grep replicas:
  - run: kubectl diff -f several.yaml | grep -vE '/tmp/|creationTimestamp|uid|resourceVersion'
  - run: kubectl diff -f several.yaml -l set=x | grep -c /v1.ConfigMap.default.a; kubectl diff -f several.yaml | grep -c /v1.Namespace..shop
  - run: kubectl diff -f negative.yaml
  - run: kubectl diff -f unknown.yaml -f second.yaml
  - run: kubectl diff -f nameless.yaml; kubectl diff -f missing.yaml; kubectl diff -f first.yaml -n nowhere
  - run: kubectl diff; kubectl diff -f first.yaml web; kubectl diff -f first.yaml --force-conflicts; kubectl diff --nope
  - run: echo | kubectl diff -f -
  - run: kubectl create secret generic db --dry-run=client -o yaml --from-literal=a=1 | kubectl diff -f - | grep -vE '/tmp/|creationTimestamp|uid|resourceVersion'
  - run: kubectl create secret generic db --dry-run=client -o yaml --from-literal=a=1 --from-literal=b=2 --from-literal=c=3 | kubectl apply -f -
  - run: kubectl create secret generic db --dry-run=client -o yaml --from-literal=a=1 --from-literal=b=5 --from-literal=d=3 | kubectl diff -f - | grep -vE '/tmp/|creationTimestamp|uid|resourceVersion'
