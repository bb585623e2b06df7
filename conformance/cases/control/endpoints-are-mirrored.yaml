title: The Endpoints of a Service without a selector are mirrored into EndpointSlices
nodes: 1
files:
  app.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: db
    spec:
      ports:
      - name: sql
        port: 5432
    ---
    apiVersion: v1
    kind: Endpoints
    metadata:
      name: db
      labels:
        team: data
      annotations:
        note: kept
    subsets:
    - addresses:
      - ip: 192.0.2.10
        hostname: one
      notReadyAddresses:
      - ip: 192.0.2.11
      ports:
      - name: sql
        port: 5432
  moved.yaml: |
    apiVersion: v1
    kind: Endpoints
    metadata:
      name: db
      labels:
        team: data
      annotations:
        note: kept
    subsets:
    - addresses:
      - ip: 192.0.2.20
      ports:
      - name: sql
        port: 5432
steps:
- run: kubectl apply -f app.yaml
- run: kubectl get endpointslices -l kubernetes.io/service-name=db
- run: kubectl apply -f moved.yaml
- run: kubectl get endpointslices -l kubernetes.io/service-name=db
- run: kubectl label endpoints db endpointslice.kubernetes.io/skip-mirror=true
- run: kubectl get endpointslices -l kubernetes.io/service-name=db
- run: kubectl label endpoints db endpointslice.kubernetes.io/skip-mirror-
- run: kubectl patch service db -p '{"spec":{"selector":{"app":"db"}}}'
- run: kubectl get endpointslices -l kubernetes.io/service-name=db -o jsonpath='{.items[*].metadata.labels.endpointslice\.kubernetes\.io/managed-by}'
- run: kubectl delete service db
- run: kubectl get endpointslices -l kubernetes.io/service-name=db
