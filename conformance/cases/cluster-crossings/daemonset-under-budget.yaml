title: A budget cannot count a DaemonSet, and commands on one line take time
nodes: 2
files:
  agent.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec:
          containers: [{name: app, image: "agent:1"}]
steps:
  - kubectl apply -f agent.yaml; kubectl create pdb agent --selector=app=agent --max-unavailable=1
  - kubectl get pdb agent; kubectl rollout pause ds/agent; kubectl scale ds agent --replicas=0; kubectl rollout undo ds/agent; kubectl expose ds agent --port=80; kubectl autoscale ds agent --max=2
  - kubectl set image ds/agent app=agent:2; kubectl annotate ds agent kubernetes.io/change-cause=two
  - kubectl rollout history ds/agent; kubectl rollout undo ds/agent
  - kubectl delete ds agent --cascade=orphan
  - kubectl apply -f agent.yaml
  - kubectl patch ds agent -p '{"spec":{"template":{"spec":{"nodeSelector":{"none":"true"}}}}}'
  - kubectl get ds; kubectl rollout history ds/agent
  - kubectl taint node worker-1 a=b:NoSchedule; kubectl taint node worker-1 a=c:NoSchedule; kubectl taint node worker-1 a=b; kubectl taint node worker-1 x-; kubectl taint node worker-1 a=b:Never; kubectl taint nodes --all a-; kubectl label node worker-1 node-role.kubernetes.io/worker=; kubectl get nodes
