title: A finalizer on a custom object holds its definition, and its fields have managers
files:
  crd.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: zones.example.com
    spec:
      group: example.com
      scope: Cluster
      names:
        kind: Zone
        plural: zones
      versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              x-kubernetes-preserve-unknown-fields: true
  held.yaml: |
    apiVersion: example.com/v1
    kind: Zone
    metadata:
      name: east
      finalizers:
        - example.com/hold
    spec:
      a: 1
      list:
        - 1
        - 2
  more.yaml: |
    apiVersion: example.com/v1
    kind: Zone
    metadata:
      name: east
    spec:
      b: 2
  clash.yaml: |
    apiVersion: example.com/v1
    kind: Zone
    metadata:
      name: east
    spec:
      a: 5
  west.yaml: |
    apiVersion: example.com/v1
    kind: Zone
    metadata:
      name: west
steps:
  - run: kubectl apply -f west.yaml
  - run: kubectl apply -f crd.yaml
  - run: kubectl wait --for=condition=Established crd/zones.example.com
  - run: kubectl apply -f held.yaml --server-side --field-manager=one
  - run: kubectl apply -f more.yaml --server-side --field-manager=two
  - run: kubectl apply -f clash.yaml --server-side --field-manager=two
  - run: kubectl patch zone east --type=merge -p '{"status":{"x":1}}'
  - run: kubectl get zones
  - run: kubectl scale zone east --replicas=1
  - run: kubectl delete crd zones.example.com --wait=false
  - run: kubectl create -f west.yaml
  - run: kubectl patch zone east --type=merge -p '{"metadata":{"finalizers":null}}'
  - run: kubectl get crd
