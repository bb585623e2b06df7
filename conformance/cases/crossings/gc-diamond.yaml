title: A dependent of two siblings, under a foreground delete that is then switched to orphan
files:
  middle.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: left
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
      name: right
      finalizers: [example.com/hold]
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: top
          uid: $(kubectl get configmap top -o jsonpath='{.metadata.uid}')
          blockOwnerDeletion: true
  bottom.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: bottom
      finalizers: [example.com/hold]
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: left
          uid: $(kubectl get configmap left -o jsonpath='{.metadata.uid}')
          blockOwnerDeletion: true
        - apiVersion: v1
          kind: ConfigMap
          name: right
          uid: $(kubectl get configmap right -o jsonpath='{.metadata.uid}')
          blockOwnerDeletion: true
steps:
  - run: kubectl create configmap top
  - run: kubectl apply -f middle.yaml
  - run: kubectl apply -f bottom.yaml
  - run: kubectl delete configmap top --cascade=foreground --wait=false
  - run: kubectl delete configmap top --cascade=orphan --wait=false
  - run: kubectl patch configmap bottom --type=json -p '[{"op":"remove","path":"/metadata/finalizers"}]'
  - run: kubectl patch configmap right --type=json -p '[{"op":"remove","path":"/metadata/finalizers"}]'
