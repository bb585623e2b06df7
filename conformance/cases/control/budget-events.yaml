title: A disruption budget tells of Pods that it cannot count
nodes: 1
files:
  app.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: bare
      labels:
        app: bare
    spec:
      containers:
      - name: app
        image: web:1
    ---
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
          containers:
          - name: app
            image: web:1
  budgets.yaml: |
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: bare
    spec:
      maxUnavailable: 1
      selector:
        matchLabels:
          app: bare
    ---
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: agent
    spec:
      maxUnavailable: 1
      selector:
        matchLabels:
          app: agent
    ---
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: nothing
    spec:
      maxUnavailable: 1
      selector:
        matchLabels:
          app: nothing
steps:
- run: kubectl apply -f app.yaml
- run: kubectl apply -f budgets.yaml
- run: kubectl get pdb
- run: kubectl get events --field-selector involvedObject.kind=PodDisruptionBudget -o custom-columns=ON:.involvedObject.name,TYPE:.type,REASON:.reason,MESSAGE:.message --no-headers | sort
