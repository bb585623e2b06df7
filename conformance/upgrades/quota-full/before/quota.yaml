# Stuck: a ResourceQuota leaves no room for the surge Pod.
apiVersion: v1
kind: ResourceQuota
metadata: {name: pods}
spec:
  hard: {pods: "2"}
