title: A dependent that once waited in the foreground still looks like part of a cycle, so its owner stops blocking
files:
  children.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: middle
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: top
          uid: $(kubectl get configmap top -o jsonpath='{.metadata.uid}')
          blockOwnerDeletion: true
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: sibling
      finalizers: [example.com/hold]
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: top
          uid: $(kubectl get configmap top -o jsonpath='{.metadata.uid}')
          blockOwnerDeletion: true
  leaf.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: leaf
      finalizers: [example.com/hold]
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: middle
          uid: $(kubectl get configmap middle -o jsonpath='{.metadata.uid}')
          blockOwnerDeletion: true
steps:
  - run: kubectl create configmap top
  - run: kubectl create -f children.yaml
  - run: kubectl create -f leaf.yaml
  - run: kubectl delete configmap leaf --cascade=foreground --wait=false
  - run: kubectl delete configmap top --cascade=foreground --wait=false
  - run: kubectl patch configmap sibling -p '{"metadata":{"finalizers":null}}'
  - run: kubectl get configmap middle leaf
