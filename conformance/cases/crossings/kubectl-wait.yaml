title: Waits that succeed, time out and find nothing, around a rollout and its undo
images:
  nginx:broken: never-ready
steps:
  - run: kubectl create deployment web --image=nginx && kubectl wait deployment/web --for=condition=available
  - run: |
      kubectl annotate deployment web kubernetes.io/change-cause=first
      kubectl wait pod -l app=web --for=jsonpath='{.status.phase}'=Running -o jsonpath='{.kind}{"\n"}'
      kubectl wait deployment/web --for=condition=Available=false --timeout=1s
      kubectl wait pod -l app=none --for=condition=Ready
      kubectl wait configmap/none --for=delete
      kubectl wait deployment/web --for=soon
  - run: kubectl set image deployment/web '*=nginx:broken'
  - run: kubectl rollout status deployment/web --timeout=1s
  - run: kubectl rollout undo deployment/web
  - run: kubectl rollout history deployment/web --revision=3; kubectl rollout undo deployment/web --to-revision=3
  - run: kubectl delete deployment web --cascade=foreground --wait=false && kubectl wait deployment/web --for=delete
