title: A DaemonSet with maxSurge starts the new Pod first, and a bad image stalls it
nodes: 1
images:
  agent:bad: pull-fails
files:
  agent.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: agent
    spec:
      updateStrategy:
        rollingUpdate:
          maxSurge: 1
          maxUnavailable: 0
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
  - run: kubectl set image ds/agent app=agent:bad
  - run: kubectl get ds
  - run: kubectl rollout undo ds/agent
  - run: kubectl get ds
