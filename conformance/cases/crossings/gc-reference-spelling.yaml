title: A reference may spell its kind in lower case and its version with a slash, but not as a plural
files:
  dependents.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: lower
      ownerReferences:
        - apiVersion: v1
          kind: configmap
          name: owner
          uid: $(kubectl get configmap owner -o jsonpath='{.metadata.uid}')
          blockOwnerDeletion: true
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: slash
      ownerReferences:
        - apiVersion: /v1
          kind: ConfigMap
          name: owner
          uid: $(kubectl get configmap owner -o jsonpath='{.metadata.uid}')
          blockOwnerDeletion: true
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: plural
      ownerReferences:
        - apiVersion: v1
          kind: configmaps
          name: owner
          uid: $(kubectl get configmap owner -o jsonpath='{.metadata.uid}')
          blockOwnerDeletion: true
steps:
  - run: kubectl create configmap owner
  - run: kubectl create -f dependents.yaml
  - run: kubectl delete configmap owner
