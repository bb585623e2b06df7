title: An autoscaler grows with the load, and counts Pods without metrics as idle
nodes: 1
files:
  app.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: web
    spec:
      replicas: 2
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
        cpu: 100m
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
        cpu: 100m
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
  calm.yaml: |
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
        cpu: 10m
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
        cpu: 10m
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
        cpu: 10m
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
        cpu: 10m
        memory: 10Mi
steps:
- run: kubectl apply -f metrics.yaml
- run: kubectl apply -f app.yaml
- run: kubectl apply -f load.yaml
- run: kubectl apply -f hpa.yaml && sleep 36
- run: kubectl get hpa web -o jsonpath='{.status.currentReplicas} {.status.desiredReplicas} {.status.currentMetrics[0].resource.current.averageUtilization}{"\n"}'
- run: kubectl apply -f calm.yaml && sleep 16
- run: kubectl get hpa web -o jsonpath='{.status.currentReplicas} {.status.desiredReplicas} {.status.currentMetrics[0].resource.current.averageUtilization}{"\n"}'
- run: kubectl get events --field-selector involvedObject.kind=HorizontalPodAutoscaler -o custom-columns=ON:.involvedObject.name,TYPE:.type,REASON:.reason,MESSAGE:.message --no-headers | sort
