title: Taints, budgets, quotas and volumes that are refused
nodes: 2
files:
  pdb.yaml: |
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: all}
    spec: {selector: {}, maxUnavailable: 0}
  pv.yaml: |
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: a}
    spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, persistentVolumeReclaimPolicy: Recycle, nfs: {server: nfs, path: data}}
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: b}
    spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, csi: {driver: disk.example.com}}
steps:
  - kubectl create deployment web --image=nginx
  - kubectl apply -f pv.yaml; kubectl apply -f pdb.yaml; kubectl get pdb; kubectl describe pdb all
  - kubectl patch node worker-1 -p '{"spec":{"taints":[{"key":"a"}]}}'; kubectl patch node worker-1 -p '{"spec":{"taints":[{"key":"a","effect":"NoSchedule"},{"key":"a","effect":"NoSchedule"}]}}'
  - kubectl taint node worker-1 a=b:NoSchedule a=c:NoSchedule; kubectl taint node worker-1 a:NoSchedule a-; kubectl taint worker-1 a:NoSchedule; kubectl taint node a:NoSchedule; kubectl drain worker-9; kubectl cordon worker-1 -l a=b
  - kubectl create pdb y --selector=app=web --min-available=half; kubectl create quota q --hard=pods=1.5,services=1 ; kubectl create quota r --hard=pods=1 --scopes=Nope
