title: A scale-down policy of 80% takes 10 replicas to 1
nodes: 1
files:
  app.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: web
    spec:
      replicas: 10
      podManagementPolicy: Parallel
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
          - name: app
            image: web:1
            resources:
              requests:
                cpu: 100m
  metrics.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: pods.metrics.k8s.io
      annotations:
        api-approved.kubernetes.io: unapproved, a source of load for a test
    spec:
      group: metrics.k8s.io
      scope: Namespaced
      names:
        plural: pods
        singular: podmetrics
        kind: PodMetrics
      versions:
      - name: v1beta1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            x-kubernetes-preserve-unknown-fields: true
  load.yaml: |
    apiVersion: metrics.k8s.io/v1beta1
    kind: PodMetrics
    metadata:
      name: web-0
      labels:
        app: web
    timestamp: '2099-01-01T00:00:00Z'
    window: 30s
    containers:
    - name: app
      usage:
        cpu: 1m
        memory: 10Mi
    ---
    apiVersion: metrics.k8s.io/v1beta1
    kind: PodMetrics
    metadata:
      name: web-1
      labels:
        app: web
    timestamp: '2099-01-01T00:00:00Z'
    window: 30s
    containers:
    - name: app
      usage:
        cpu: 1m
        memory: 10Mi
    ---
    apiVersion: metrics.k8s.io/v1beta1
    kind: PodMetrics
    metadata:
      name: web-2
      labels:
        app: web
    timestamp: '2099-01-01T00:00:00Z'
    window: 30s
    containers:
    - name: app
      usage:
        cpu: 1m
        memory: 10Mi
    ---
    apiVersion: metrics.k8s.io/v1beta1
    kind: PodMetrics
    metadata:
      name: web-3
      labels:
        app: web
    timestamp: '2099-01-01T00:00:00Z'
    window: 30s
    containers:
    - name: app
      usage:
        cpu: 1m
        memory: 10Mi
    ---
    apiVersion: metrics.k8s.io/v1beta1
    kind: PodMetrics
    metadata:
      name: web-4
      labels:
        app: web
    timestamp: '2099-01-01T00:00:00Z'
    window: 30s
    containers:
    - name: app
      usage:
        cpu: 1m
        memory: 10Mi
    ---
    apiVersion: metrics.k8s.io/v1beta1
    kind: PodMetrics
    metadata:
      name: web-5
      labels:
        app: web
    timestamp: '2099-01-01T00:00:00Z'
    window: 30s
    containers:
    - name: app
      usage:
        cpu: 1m
        memory: 10Mi
    ---
    apiVersion: metrics.k8s.io/v1beta1
    kind: PodMetrics
    metadata:
      name: web-6
      labels:
        app: web
    timestamp: '2099-01-01T00:00:00Z'
    window: 30s
    containers:
    - name: app
      usage:
        cpu: 1m
        memory: 10Mi
    ---
    apiVersion: metrics.k8s.io/v1beta1
    kind: PodMetrics
    metadata:
      name: web-7
      labels:
        app: web
    timestamp: '2099-01-01T00:00:00Z'
    window: 30s
    containers:
    - name: app
      usage:
        cpu: 1m
        memory: 10Mi
    ---
    apiVersion: metrics.k8s.io/v1beta1
    kind: PodMetrics
    metadata:
      name: web-8
      labels:
        app: web
    timestamp: '2099-01-01T00:00:00Z'
    window: 30s
    containers:
    - name: app
      usage:
        cpu: 1m
        memory: 10Mi
    ---
    apiVersion: metrics.k8s.io/v1beta1
    kind: PodMetrics
    metadata:
      name: web-9
      labels:
        app: web
    timestamp: '2099-01-01T00:00:00Z'
    window: 30s
    containers:
    - name: app
      usage:
        cpu: 1m
        memory: 10Mi
  hpa.yaml: |
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: web
    spec:
      scaleTargetRef:
        apiVersion: apps/v1
        kind: StatefulSet
        name: web
      minReplicas: 1
      maxReplicas: 12
      metrics:
      - type: Resource
        resource:
          name: cpu
          target:
            type: Utilization
            averageUtilization: 50
      behavior:
        scaleDown:
          stabilizationWindowSeconds: 0
          policies:
          - type: Percent
            value: 80
            periodSeconds: 600
steps:
- run: kubectl apply -f metrics.yaml
- run: kubectl apply -f app.yaml
- run: kubectl apply -f load.yaml
- run: kubectl apply -f hpa.yaml && sleep 36
- run: kubectl get statefulset web
- run: kubectl get events --field-selector reason=SuccessfulRescale -o custom-columns=ON:.involvedObject.name,TYPE:.type,REASON:.reason,MESSAGE:.message --no-headers | sort
