# The chapters of the course, and the lessons of scenarios/ in each, in the order of the gallery.
- title: {en: First steps, zh-CN: 从零开始}
  lessons:
    - first-pod
    - first-node
    - first-labels
    - first-service
    - first-config
    - first-controller
- title: {en: The reconcile loop, zh-CN: 控制循环}
  lessons:
    - deployment-create
    - deployment-experiment
    - replicaset-labels
    - deployment-status
    - apply-replicas
- title: {en: Rollouts, zh-CN: 发布与回滚}
  lessons:
    - deployment-rolling-update
    - rollout-traffic
    - rollout-compare
    - deployment-rollback
    - deployment-slow-stop
- title: {en: The life of a Pod, zh-CN: Pod 的一生}
  lessons:
    - pod-readiness
    - pod-liveness
    - pod-crash-loop
    - pod-out-of-memory
    - pod-init-containers
    - pod-missing-config
    - pod-shutdown
- title: {en: Owners and garbage collection, zh-CN: 所有者与垃圾回收}
  lessons:
    - cascade-background
    - cascade-foreground
    - cascade-orphan
    - cascade-compare
    - owner-missing
    - owner-same-name
    - owner-several
    - owner-cluster-scoped
- title: {en: Services and storage, zh-CN: Service 与存储}
  lessons:
    - service-endpoints
    - volume-binding
    - volume-retain
- title: {en: StatefulSets, zh-CN: StatefulSet}
  lessons:
    - statefulset-create
    - statefulset-identity
    - statefulset-scale-down
    - statefulset-update
    - statefulset-rollback
    - statefulset-on-delete
    - workload-compare
- title: {en: Jobs and autoscaling, zh-CN: 任务与自动伸缩}
  lessons:
    - job-completions
    - job-backoff
    - cronjob-overlap
    - hpa-load
- title: {en: Nodes and the control plane, zh-CN: 节点与控制面}
  lessons:
    - daemonset-nodes
    - node-drain
    - node-lost
    - leader-election
- title: {en: "Why is it stuck?", zh-CN: 为什么卡住了}
  lessons:
    - stuck-image
    - stuck-no-room
    - stuck-quota
    - stuck-statefulset
    - stuck-finalizer
    - stuck-claim
    - stuck-namespace
    - stuck-drain
    - stuck-node
- title: {en: Operators, zh-CN: Operator}
  lessons:
    - operator-name-conflict
    - operator-field-ownership
    - operator-labels
    - operator-existing-service
    - operator-finalizer
    - operator-name-reuse
    - operator-hpa-fight
- title: {en: Repair it yourself, zh-CN: 自己动手修}
  lessons:
    - repair-image
    - repair-service
    - repair-placement
    - repair-config
    - repair-deletion
