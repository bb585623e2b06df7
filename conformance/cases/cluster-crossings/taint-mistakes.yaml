title: Mistakes in taint and cordon
nodes: 1
steps:
  - kubectl taint node worker-1 a=b:NoSchedule a=c:NoSchedule
  - kubectl taint node worker-1 b:NoSchedule b-
  - kubectl taint worker-1 a:NoSchedule
  - kubectl taint node c:NoSchedule
  - kubectl taint pod web c:NoSchedule
  - kubectl cordon worker-1 -l a=b
  - kubectl cordon worker-9
