title: A real kubelet counts a container without a probe as ready, whatever its image is declared to be
nodes: 1
images:
  web:1: never-ready
steps:
- run: kubectl run web --image=web:1 && sleep 6 && kubectl get pod web
