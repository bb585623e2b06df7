# Safe: a ResourceQuota has room for exactly the one surge Pod.
apiVersion: v1
kind: ResourceQuota
metadata: {name: pods}
spec:
  hard: {pods: "2"}
