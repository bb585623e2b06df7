title: Quotas on Services, storage classes and scopes
files:
  quotas.yaml: |
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: objects}
    spec:
      hard: {services.nodeports: "1", services.loadbalancers: "0", count/jobs.batch: "1", count/deployments.apps: "1", secrets: "1", standard.storageclass.storage.k8s.io/requests.storage: 3Gi, requests.nvidia.com/gpu: "1"}
    ---
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: idle}
    spec: {hard: {pods: "1"}, scopes: [BestEffort]}
  claim.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}
  bad.yaml: |
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: bad}
    spec: {hard: {requests.cpu: "1", deployments: "2"}, scopes: [BestEffort]}
steps:
  - kubectl apply -f quotas.yaml
  - kubectl apply -f bad.yaml; kubectl apply -f claim.yaml; kubectl create quota typo --hard=pod=2; kubectl create quota minus --hard=pods=-1
  - kubectl create service nodeport a --tcp=80,443; kubectl create service loadbalancer b --tcp=80; kubectl create service clusterip c --tcp=80,443; kubectl patch svc c -p '{"spec":{"type":"NodePort"}}'
  - kubectl run a --image=nginx; kubectl run b --image=nginx; kubectl run c --image=nginx --dry-run=server
  - kubectl get quota; kubectl describe quota
  - kubectl patch quota idle -p '{"spec":{"scopes":["NotBestEffort"]}}'; kubectl patch quota idle -p '{"spec":{"hard":{"pods":"0"}}}'
  - kubectl label pod a x=y; kubectl get quota idle; kubectl delete quota idle
  - kubectl create namespace team; kubectl create quota q -n team --hard=cpu=1,memory=1Gi,configmaps=1
  - kubectl create configmap x -n team; kubectl run a -n team --image=nginx; kubectl describe namespace team
  - kubectl delete namespace default; kubectl delete namespace kube-system; kubectl create namespace Team; kubectl label ns team kubernetes.io/metadata.name-
