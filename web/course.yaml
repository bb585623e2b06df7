# The chapters of the course, and the lessons of scenarios/ in each, in the order of the gallery.
- title: {en: Deployments, zh-CN: Deployment}
  lessons: [deployment-create, deployment-experiment, deployment-rolling-update]
- title: {en: StatefulSets, zh-CN: StatefulSet}
  lessons: [statefulset-create, statefulset-update]
- title: {en: Garbage collection, zh-CN: 垃圾收集}
  lessons: [cascade-background, cascade-foreground, cascade-orphan, owner-missing]
- title: {en: Operators, zh-CN: Operator}
  lessons:
    - operator-name-conflict
    - operator-finalizer
    - operator-field-ownership
    - operator-labels
    - operator-name-reuse
    - operator-hpa-fight
    - operator-existing-service
- title: {en: The control plane, zh-CN: 控制面}
  lessons: [leader-election]
