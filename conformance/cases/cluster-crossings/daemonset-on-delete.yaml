title: Under OnDelete a DaemonSet replaces only deleted Pods, and it leaves a node that gets a NoExecute taint
nodes: 2
files:
  agent.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: agent
    spec:
      updateStrategy:
        type: OnDelete
      revisionHistoryLimit: 0
      selector:
        matchLabels:
          app: agent
      template:
        metadata:
          labels:
            app: agent
        spec:
          containers:
            - name: app
              image: agent:1
steps:
  - run: kubectl apply -f agent.yaml
  - run: kubectl set image ds/agent app=agent:2
  - run: kubectl delete pod --field-selector spec.nodeName=worker-1
  - run: kubectl taint node worker-2 a=b:NoSchedule
  - run: kubectl get ds
  - run: kubectl delete pod --field-selector spec.nodeName=worker-2
  - run: kubectl delete ds agent --cascade=orphan
  - run: kubectl apply -f agent.yaml
