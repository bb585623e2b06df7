title: An APIService says what its Service lacks, and a namespace goes once it is deleted
nodes: 1
files:
  app.yaml: |
    apiVersion: apiregistration.k8s.io/v1
    kind: APIService
    metadata:
      name: v1beta1.metrics.k8s.io
    spec:
      group: metrics.k8s.io
      version: v1beta1
      groupPriorityMinimum: 100
      versionPriority: 100
      insecureSkipTLSVerify: true
      service:
        name: metrics
        namespace: default
steps:
- run: kubectl apply -f app.yaml
- run: kubectl get apiservice v1beta1.metrics.k8s.io
- run: kubectl create service clusterip metrics --tcp=80
- run: kubectl get apiservice v1beta1.metrics.k8s.io
- run: kubectl patch service metrics --type=json -p '[{"op":"replace","path":"/spec/ports/0/port","value":443}]'
- run: kubectl get apiservice v1beta1.metrics.k8s.io
- run: kubectl create namespace trial && kubectl create configmap note -n trial
- run: kubectl delete namespace trial --timeout=12s
- run: kubectl get configmaps -n trial
- run: kubectl delete apiservice v1beta1.metrics.k8s.io && kubectl wait --for=delete namespace/trial --timeout=80s
