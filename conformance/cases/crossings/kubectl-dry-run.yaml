title: A dry run prints what would happen and writes nothing, until it is piped into apply
steps:
  - run: |
      kubectl create deployment web --image=registry.example/team/web:1 --port=80 -r 2 --dry-run=client -o yaml
      kubectl run shell --image=busybox --restart=Never --env=A=1 --dry-run=client -o yaml --command -- sleep 5
      kubectl create job once --image=busybox --dry-run=server
      kubectl create deployment Web --image=nginx --dry-run=server
  - run: kubectl create deployment web --image=nginx --port=80 --dry-run=client -o yaml | kubectl apply -f -
  - run: |
      kubectl expose deployment web --type=NodePort --dry-run=client -o yaml
      kubectl scale deployment web --replicas=3 --dry-run=server
      kubectl set image deployment/web nginx=nginx:2 --dry-run=server
      kubectl patch deployment web -p '{"spec":{"replicas":5}}' --dry-run=server -o jsonpath='{.spec.replicas}{"\n"}'
      kubectl delete deployment web --dry-run=server
      kubectl get deployment web
  - run: |
      kubectl apply -f - <<EOF
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: count
      data:
        replicas: "$(kubectl get deployment web -o jsonpath='{.spec.replicas}')"
      EOF
