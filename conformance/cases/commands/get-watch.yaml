title: A watch prints the present rows, and then one for each change
images:
  nginx: slow-to-stop
files:
  slow.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      nodeName: worker-1
      terminationGracePeriodSeconds: 4
      containers:
        - {name: app, image: nginx}
steps:
  - run: kubectl create configmap a --from-literal=k=v
  - run: kubectl get configmaps -w --request-timeout=1s
  - run: kubectl get configmap a --watch --output-watch-events --show-kind --request-timeout=1
  - run: kubectl get configmap a --watch-only --request-timeout=1s; kubectl get jobs -w --request-timeout=1s
  - run: kubectl get configmaps -w --output-watch-events -o name --request-timeout=1s
  - run: kubectl get configmaps -w -o jsonpath='{.metadata.name} ' --request-timeout=1s
  - run: kubectl get configmap a -w --output-watch-events -o jsonpath='{.type} {.object.data}' --request-timeout=1s
  - run: kubectl get configmaps -w -o yaml --request-timeout=1s | grep -E '^kind|^---'
  - run: kubectl get configmaps -w --output-watch-events -o custom-columns=TYPE:.type,NAME:.object.metadata.name --request-timeout=1s
  - run: kubectl get configmaps -A --field-selector=metadata.name=a -w --output-watch-events --request-timeout=1s
  - run: kubectl get configmap missing -w --request-timeout=1s
  - run: kubectl get configmap missing -w --ignore-not-found --request-timeout=1s
  - run: kubectl get configmap a kube-root-ca.crt -w --request-timeout=1s; kubectl get configmaps,pods -w --request-timeout=1s
  - run: kubectl get configmaps -w --sort-by=.metadata.name -o name --request-timeout=1s
  - run: kubectl get configmaps -w --request-timeout=soon
  - run: kubectl get configmaps --output-watch-events
  - run: kubectl create job once --image=busybox && kubectl get job once --watch-only --output-watch-events -o jsonpath='{.type} {.object.status.succeeded}{"\n"}' --request-timeout=8s | tail -1
  - run: kubectl apply -f slow.yaml && kubectl get pods --field-selector=status.phase=Running -w --output-watch-events --request-timeout=4s
  - run: kubectl delete pod web --wait=false && kubectl get pods --field-selector=status.phase=Running -w --output-watch-events -o jsonpath='{.type} {.object.status.phase}{"\n"}' --request-timeout=8s | tail -1
  - run: kubectl apply -f slow.yaml
  - run: kubectl delete pod web --wait=false && kubectl get pod web -w --output-watch-events -o jsonpath='{.type} {.object.status.phase}{"\n"}' --request-timeout=8s | tail -1
