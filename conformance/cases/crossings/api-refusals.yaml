title: One apply meets several refusals, stores the rest, and stops at a syntax error
files:
  mixed.yaml: |
    apiVersion: v1
    kind: Service
    metadata: {name: outside}
    spec: {clusterIP: 192.0.2.1, ports: [{port: 80}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: apart}
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: In}]}]
      containers: [{name: app, image: nginx, envFrom: [{}]}]
    ---
    apiVersion: extensions/v1beta1
    kind: Ingress
    metadata: {name: old}
    ---
    apiVersion: v1
    kind: Secret
    metadata: {name: cert}
    type: kubernetes.io/tls
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: kept}
    immutable: true
    data: {a: "1"}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
        name: crooked
      labels: {}
  changed.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: kept}
    data: {a: "2"}
  claim.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: user}
    spec:
      containers: [{name: app, image: nginx}]
      volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
steps:
  - run: kubectl apply -f mixed.yaml
  - run: kubectl apply -f changed.yaml; kubectl replace -f changed.yaml; kubectl replace --force -f changed.yaml
  - run: kubectl apply -f claim.yaml
  - run: kubectl patch pvc data -p '{"spec":{"resources":{"requests":{"storage":"2Gi"}}}}'
