title: Scaling with preconditions, and kinds that have no scale
steps:
  - run: kubectl create deployment web --image=nginx; kubectl create configmap plain
  - run: kubectl scale deployment web --replicas=2 --current-replicas=1
  - run: kubectl scale deployment web --replicas=3 --current-replicas=1
  - run: kubectl scale deployment web --replicas=3 --current-replicas=2 --dry-run=server
  - run: kubectl scale deployment web --replicas=2 --current-replicas=2
  - run: kubectl scale deployment web --replicas=1 --resource-version=$(kubectl get deployment web -o jsonpath={.metadata.resourceVersion})
  - run: kubectl scale configmap plain --replicas=2
  - run: kubectl scale configmap plain --replicas=2 --current-replicas=1
  - run: |
      kubectl create service clusterip alias --tcp=80
      kubectl patch service alias -p '{"spec":{"type":"ExternalName","externalName":"example.com"}}' -o jsonpath={.spec}
      kubectl patch service alias -p '{"spec":{"type":"ExternalName"}}'
