title: A DaemonSet Pod that does not fit stays Pending, and a bad image stalls the rest
nodes:
  - name: worker-1
  - name: worker-2
    capacity:
      cpu: '1'
images:
  agent:bad: pull-fails
files:
  big.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: big
    spec:
      selector:
        matchLabels:
          app: big
      template:
        metadata:
          labels:
            app: big
        spec:
          containers:
            - name: app
              image: agent:1
              resources:
                requests:
                  cpu: '2'
  agent.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: agent
    spec:
      selector:
        matchLabels:
          app: agent
      template:
        metadata:
          labels:
            app: agent
        spec:
          hostNetwork: true
          containers:
            - name: app
              image: agent:1
steps:
  - run: kubectl apply -f big.yaml
  - run: kubectl get ds
  - run: kubectl delete ds big
  - run: kubectl apply -f agent.yaml
  - run: kubectl label node worker-1 a=b
  - run: kubectl patch ds agent -p '{"spec":{"template":{"spec":{"nodeSelector":{"a":"b"}}}}}'
  - run: kubectl set image ds/agent app=agent:bad
  - run: kubectl rollout status ds/agent --timeout=2s
  - run: kubectl rollout undo ds/agent
  - run: kubectl rollout restart ds/agent
  - run: kubectl rollout history ds/agent
