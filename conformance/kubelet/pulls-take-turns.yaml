title: A node pulls one image at a time, and a cached image needs no pull
nodes: 1
images:
  big:1:
    pull: 13
  big:2:
    pull: 13
files:
  app.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: first
    spec:
      containers:
      - name: app
        image: big:1
  more.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: second
    spec:
      containers:
      - name: app
        image: big:2
steps:
- run: kubectl apply -f app.yaml && sleep 3 && kubectl apply -f more.yaml && sleep 5 && kubectl get pods && sleep 12 && kubectl get pods && sleep 12 && kubectl get pods
- run: kubectl run cached --image=big:1 && kubectl run always --image=big:1 --image-pull-policy=Always && sleep 6 && kubectl get pods cached always && kubectl get events --field-selector involvedObject.name=cached -o custom-columns=REASON:.reason --no-headers | sort && kubectl get events --field-selector involvedObject.name=always -o custom-columns=REASON:.reason --no-headers | sort
