title: Waits search as get does, and several objects share one timeout
steps:
  - run: kubectl create namespace shop && kubectl create configmap tea -n shop
  - run: kubectl create configmap a && kubectl create configmap b --from-literal=ready=yes
  - run: |
      kubectl wait configmap -A --field-selector metadata.name=tea --for=create
      kubectl wait configmap --field-selector metadata.name=tea --for=create --timeout=1s
      kubectl wait pods --field-selector a=b --for=create
      kubectl wait pods --field-selector a=b --for=delete
      kubectl wait configmap/a --for=Condition=Ready
      kubectl wait configmap/a --for=jsonpath=
      kubectl wait configmap/a --for=jsonpath='{.kind}'=
      kubectl wait configmap/a --for=jsonpath='{.kind}'=a=b
  - run: kubectl wait configmap a b --for=jsonpath='{.data.ready}'=yes --timeout=0
  - run: kubectl wait configmap a b --for=jsonpath='{.data.ready}'=yes --timeout=2s
  - run: kubectl wait configmap a b --for=delete --timeout=0
  - run: kubectl wait configmap a b --for=delete --timeout=2s
  - run: kubectl patch configmap a b -p '{"metadata":{"finalizers":["example.com/hold"]}}'
  - run: kubectl delete configmap a b --timeout=2s
