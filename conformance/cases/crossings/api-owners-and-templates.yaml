title: Repeated owners are dropped, a patch adds a new list as it is, and a workload's selector and template are checked
files:
  twice.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: twice
      ownerReferences:
        - &owner {apiVersion: example.com/v1, kind: Unknown, name: a, uid: one, controller: true}
        - *owner
  prefixes.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: dash, generateName: "-"}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: masked, generateName: a_-}
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 0
      selector: {matchLabels: {app: db}}
      template:
        metadata: {labels: {app: db}}
        spec:
          hostname: Not_Used
          containers: [{name: app, image: postgres}]
  odd.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: nameless}
    spec:
      selector: {matchLabels: {app: db}}
      template:
        metadata: {labels: {app: db}}
        spec: {containers: [{name: app, image: postgres}]}
      volumeClaimTemplates:
        - spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
    ---
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: vague}
    spec:
      selector: {matchExpressions: [{key: app, operator: In}]}
      template:
        metadata: {labels: {app: db}}
        spec: {containers: [{name: app, image: postgres, ports: [{containerPort: 0}]}]}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: vague}
    spec:
      selector: {matchExpressions: [{key: app, operator: In}]}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: App, image: nginx}]}
    ---
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: costly}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata:
          labels: {app: web}
          annotations: {controller.kubernetes.io/pod-deletion-cost: high}
        spec:
          containers: [{name: app, image: nginx}]
          ephemeralContainers: [{name: debug, image: busybox}]
steps:
  - run: kubectl create -f twice.yaml
  - run: kubectl replace -f twice.yaml
  - run: |
      kubectl patch configmap twice --type=json -p '[{"op":"copy","from":"/metadata/ownerReferences/0","path":"/metadata/ownerReferences/-"},{"op":"add","path":"/data","value":{"a":"b"}}]'
      kubectl patch configmap twice -p '{"metadata":{"ownerReferences":[{"uid":"one","apiVersion":"apps/"}]}}'
  - run: kubectl create -f prefixes.yaml
  - run: kubectl create -f db.yaml
  - run: |
      kubectl patch statefulset db -p '{"spec":{"template":{"spec":{"containers":[{"name":"app","env":[{"value":"a"}]}]}}}}'
      kubectl patch statefulset db -p '{"spec":{"template":{"spec":{"containers":[{"name":"app","ports":[{"containerPort":53},{"containerPort":53,"protocol":"UDP"}]}]}}}}'
  - run: kubectl create -f odd.yaml
  - run: kubectl run web --image=nginx
  - run: |
      kubectl annotate pod web controller.kubernetes.io/pod-deletion-cost=+1
      kubectl annotate pod web controller.kubernetes.io/pod-deletion-cost=-1
