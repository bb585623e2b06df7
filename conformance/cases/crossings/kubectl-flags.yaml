title: Flags in any position and spelling, and the refusals of those that are wrong
steps:
  - run: kubectl create ns shop && kubectl -n shop create cm a --from-literal a=1 --from-literal=b=2
  - run: |
      kubectl --namespace=shop get cm a -oname
      kubectl get -nshop ConfigMaps a --output name
      kubectl get configmaps.v1. a -n=shop -o=name
      kubectl label -n shop cm a x=1 y=2
      kubectl label cm/a -n shop x=2
      kubectl label cm/a -n shop x- z-
      kubectl annotate cm --all -n shop -l y=2 note=hi --dry-run=client
  - run: |
      kubectl get pods --foo
      kubectl get pods -Z
      kubectl get pods -n
      kubectl scale deployment web --replicas=many
      kubectl delete cm a -n shop --timeout=5
      kubectl delete cm
      kubectl delete cm a -l x=1
      kubectl get cm a -A
      kubectl get cm configmap/a
  - run: kubectl delete -n shop cm -l y=2 --now -o name
