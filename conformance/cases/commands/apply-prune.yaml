title: Prune deletes what was applied before, matches the selector, and is no longer in the files
files:
  everything.yaml: |
    apiVersion: v1
    kind: Namespace
    metadata: {name: shop}
    ---
    apiVersion: v1
    kind: Namespace
    metadata: {name: spare, labels: {set: x}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: kept, labels: {set: x}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: dropped, labels: {set: x}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: unlabelled}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: elsewhere, namespace: shop, labels: {set: x}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: held, finalizers: [example.com/hold], labels: {set: x}}
    ---
    apiVersion: v1
    kind: Secret
    metadata: {name: dropped, labels: {set: x}}
    ---
    apiVersion: v1
    kind: ServiceAccount
    metadata: {name: robot, labels: {set: x}}
    ---
    apiVersion: v1
    kind: Service
    metadata: {name: dropped, labels: {set: x}}
    spec: {clusterIP: None}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      labels: {set: x}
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
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: dropped, labels: {set: x}}
    spec: {defaultBackend: {service: {name: a, port: {number: 80}}}}
    ---
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: dropped, labels: {set: x}}
    spec:
      schedule: 0 0 1 1 *
      suspend: true
      jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: dropped, labels: {set: x}}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  kept.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: kept, labels: {set: x}}
  shop.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: new, namespace: shop, labels: {set: x}}
  spare.yaml: |
    apiVersion: v1
    kind: Namespace
    metadata: {name: spare, labels: {set: x}}
  faulty.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: kept, labels: {set: x}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: Bad_Name, labels: {set: x}}
steps:
  - run: kubectl apply -f everything.yaml
  - run: kubectl create configmap by-hand && kubectl label configmap by-hand set=x
  - run: kubectl apply -f kept.yaml --prune; kubectl apply -f kept.yaml --prune --all -l set=x; kubectl apply -f kept.yaml --all -l set=x
  - run: kubectl apply -f kept.yaml --prune --all --force; kubectl apply -f kept.yaml --prune --all --server-side
  - run: kubectl apply -f kept.yaml --prune --all --prune-allowlist=ConfigMap; kubectl apply -f kept.yaml --prune --all --prune-allowlist=core/v1/Gadget; kubectl apply -f kept.yaml --prune --all --prune-allowlist=apps/v2/Deployment
  - run: kubectl apply -f kept.yaml --prune-allowlist=core/v1/ConfigMap
  - run: kubectl apply -f kept.yaml --prune -l set=y
  - run: kubectl apply -f kept.yaml --prune -l set=x --dry-run=client
  - run: kubectl apply -f kept.yaml --prune --all --dry-run=server -o name
  - run: kubectl apply -f kept.yaml --prune -l set=x --dry-run=client -o jsonpath='{.kind}/{.metadata.name} ' --prune-allowlist=core/v1/Secret
  - run: kubectl apply -f spare.yaml --prune -l set=x --dry-run=client
  - run: kubectl apply -f shop.yaml -n shop --prune -l set=x --dry-run=client 2>/dev/null
  - run: |-
      kubectl apply -f shop.yaml --prune -l set=x --dry-run=client 2>&1 | grep -c 'Deprecated: kubectl apply will no longer prune non-namespaced resources by default when used with the --namespace flag in a future release. To preserve the current behaviour, list the resources you want to target explicitly in the --prune-allowlist flag.$'
  - run: kubectl apply -f faulty.yaml --prune -l set=x 2>/dev/null
  - run: kubectl apply -f kept.yaml --prune -l set=x --prune-allowlist=core/v1/ServiceAccount --prune-allowlist=/v1/Secret
  - run: kubectl apply -f kept.yaml --prune -l set=x --prune-allowlist=apps/v1/Deployment --cascade=orphan
  - run: kubectl apply -f kept.yaml -f spare.yaml --prune -l set=x
  - run: kubectl apply -f kept.yaml -f spare.yaml -f shop.yaml --prune --all --prune-allowlist=core/v1/ConfigMap
  - run: kubectl get configmaps -o name
