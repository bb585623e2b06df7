# Safe: pruning takes an unused ConfigMap, and the one that the old Pods read by env as they are replaced.
apiVersion: v1
kind: ConfigMap
metadata: {name: flags}
data: {BETA: "on"}
