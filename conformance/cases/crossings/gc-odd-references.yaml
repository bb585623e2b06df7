title: References with an unknown kind, the wrong name, and the wrong scope
files:
  unknown.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: unknown
      ownerReferences:
        - apiVersion: example.com/v1
          kind: Widget
          name: owner
          uid: $(kubectl get configmap owner -o jsonpath='{.metadata.uid}')
          blockOwnerDeletion: true
  renamed.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: renamed
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: someone
          uid: $(kubectl get configmap owner -o jsonpath='{.metadata.uid}')
          blockOwnerDeletion: true
  role.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: wide
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: owner
          uid: $(kubectl get configmap owner -o jsonpath='{.metadata.uid}')
          blockOwnerDeletion: true
  by-node.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: by-account
      ownerReferences:
        - apiVersion: v1
          kind: ServiceAccount
          name: robot
          uid: $(kubectl get serviceaccount robot -o jsonpath='{.metadata.uid}')
          blockOwnerDeletion: true
steps:
  - run: kubectl create configmap owner
  - run: kubectl create serviceaccount robot
  - run: kubectl apply -f unknown.yaml
  - run: kubectl apply -f renamed.yaml
  - run: kubectl apply -f role.yaml
  - run: kubectl apply -f by-node.yaml
  - run: kubectl delete configmap owner
  - run: kubectl delete serviceaccount robot --cascade=foreground
  - run: kubectl get configmaps -o name
