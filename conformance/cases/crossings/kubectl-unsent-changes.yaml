title: Dry runs, --local and --list send nothing, and scale and undo print the object as it was
files:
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
          initContainers: [{name: init, image: busybox}]
          containers:
            - name: app
              image: postgres:1
              resources: {requests: {cpu: 250m, memory: 100Mi}}
              env:
                - {name: A, value: "1"}
                - {name: CPUS, valueFrom: {resourceFieldRef: {resource: requests.cpu}}}
                - {name: MEGS, valueFrom: {resourceFieldRef: {resource: requests.memory, divisor: 1Mi}}}
                - {name: MOST, valueFrom: {resourceFieldRef: {resource: limits.cpu, containerName: app}}}
steps:
  - run: kubectl apply -f db.yaml && kubectl create deployment web --image=nginx:1 --replicas=0
  - run: kubectl set image statefulset/db app=postgres:2 && kubectl set image deployment/web nginx=nginx:2
  - run: |
      kubectl scale statefulset db --replicas=3 --timeout=5s --dry-run=server -o jsonpath='{.spec.replicas}{"\n"}'
      kubectl scale statefulset db --replicas=3 --current-replicas=7 --dry-run=client
      kubectl scale statefulset db --replicas=3 --current-replicas=-2
      kubectl scale statefulset/db deployment/web --replicas=3 --resource-version=1
      kubectl patch statefulset db -p '{"spec":{"replicas":3}}' --dry-run=server
      kubectl patch statefulset db -p '{"spec":{"replicas":3}}' --dry-run=client
      kubectl delete statefulset db --cascade=
      kubectl delete statefulset/db --all
      kubectl label statefulset/db --all a=b --dry-run=server
      kubectl apply -f db.yaml --force --dry-run=server
      kubectl create job now --from=cronjob/daily -- date
  - run: |
      kubectl set env statefulset/db --list A- B=2 B=3
      kubectl set env statefulset/db --list A=2 --overwrite=false
      kubectl set env statefulset/db --list -c none
      kubectl set env statefulset/db statefulset/none --list
      kubectl set env statefulset/db --list -o yaml
      kubectl set env statefulset/db --keys=a
      kubectl set env statefulset/db A=2 A-
      kubectl set env statefulset/db -e A
      kubectl set env statefulset/db 1A=2
      kubectl set env statefulset/db A=2 deployment/web
      kubectl set env A=2
  - run: |
      kubectl set image statefulset/db app=a --local
      kubectl set env statefulset/db A=2 --local
      kubectl set env statefulset/none A=2 --local -f db.yaml
      kubectl set env A=2 --local -f db.yaml --dry-run=server
      kubectl label statefulset/db a=b --local
      kubectl annotate a=b --local
      kubectl patch statefulset/db -p '{}' --local
  - run: |
      kubectl rollout history deployment/web -o jsonpath='{.kind} {.spec.template.spec.containers[0].image}{"\n"}'
      kubectl rollout history statefulset/db -o jsonpath='{.kind} {.spec.template.spec.containers[0].image}{"\n"}'
      kubectl rollout history statefulset/db --revision=1
      kubectl rollout history replicaset -l app=web
      kubectl rollout history service/kubernetes
  - run: kubectl rollout undo deployment/web -o jsonpath='{..image}{"\n"}'
