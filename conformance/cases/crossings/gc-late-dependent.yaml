title: Dependents that arrive while their owner waits in the foreground, and what makes the collector look at them
files:
  early.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: held
      finalizers: [example.com/hold]
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: owner
          uid: $(kubectl get configmap owner -o jsonpath='{.metadata.uid}')
          blockOwnerDeletion: true
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: unblocked
      finalizers: [example.com/hold]
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: owner
          uid: $(kubectl get configmap owner -o jsonpath='{.metadata.uid}')
          blockOwnerDeletion: true
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: released
      finalizers: [example.com/hold]
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: owner
          uid: $(kubectl get configmap owner -o jsonpath='{.metadata.uid}')
          blockOwnerDeletion: true
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: loose
      finalizers: [example.com/hold]
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: owner
          uid: $(kubectl get configmap owner -o jsonpath='{.metadata.uid}')
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: loose-released
      finalizers: [example.com/hold]
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: owner
          uid: $(kubectl get configmap owner -o jsonpath='{.metadata.uid}')
  late.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: late
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: owner
          uid: $(kubectl get configmap owner -o jsonpath='{.metadata.uid}')
          blockOwnerDeletion: true
  bystander.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: bystander
      ownerReferences:
        - apiVersion: v1
          kind: ConfigMap
          name: owner
          uid: $(kubectl get configmap owner -o jsonpath='{.metadata.uid}')
steps:
  - run: kubectl create configmap owner
  - run: kubectl apply -f early.yaml
  - run: kubectl delete configmap owner --cascade=foreground --wait=false
  # A latecomer stays, whether it blocks or not.
  - run: kubectl apply -f late.yaml -f bystander.yaml
  - run: sleep 35
  # Changes after which the owner has as many blockers as before.
  - run: kubectl label configmap owner late touched=yes
  - run: kubectl patch configmap held --type=json -p '[{"op":"add","path":"/metadata/ownerReferences/0/controller","value":true}]'
  - run: kubectl apply -f late.yaml
  - run: kubectl patch configmap loose-released --type=json -p '[{"op":"remove","path":"/metadata/ownerReferences"}]'
  - run: kubectl apply -f late.yaml
  # A dependent is removed, stops blocking, or lets go of the owner that it blocked.
  - run: kubectl patch configmap loose --type=json -p '[{"op":"remove","path":"/metadata/finalizers"}]'
  - run: kubectl apply -f late.yaml
  - run: kubectl patch configmap unblocked --type=json -p '[{"op":"replace","path":"/metadata/ownerReferences/0/blockOwnerDeletion","value":false}]'
  - run: kubectl apply -f late.yaml
  - run: kubectl patch configmap released --type=json -p '[{"op":"remove","path":"/metadata/ownerReferences"}]'
  - run: kubectl apply -f late.yaml
  - run: kubectl patch configmap held --type=json -p '[{"op":"remove","path":"/metadata/finalizers"}]'
