title: An autoscaler is read and written in the version that is asked for
files:
  web.yaml: |
    apiVersion: autoscaling/v1
    kind: HorizontalPodAutoscaler
    metadata: {name: web}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 5
      targetCPUUtilizationPercentage: 50
  hotter.yaml: |
    apiVersion: autoscaling/v1
    kind: HorizontalPodAutoscaler
    metadata: {name: web}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 6
      targetCPUUtilizationPercentage: 70
  untargeted.yaml: |
    apiVersion: autoscaling/v1
    kind: HorizontalPodAutoscaler
    metadata: {name: web}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 6
  mixed.yaml: |
    apiVersion: autoscaling/v1
    kind: HorizontalPodAutoscaler
    metadata: {name: mixed}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}]
steps:
  - run: |
      kubectl apply -f web.yaml -o jsonpath='{.apiVersion} {.spec}'
      kubectl apply -f web.yaml
      kubectl get hpa web -o jsonpath='{.apiVersion} {.spec}'
      kubectl patch hpa web -p '{"spec":{"behavior":{"scaleDown":{"stabilizationWindowSeconds":60}}}}'
      kubectl apply -f hotter.yaml
      kubectl get hpa web -o jsonpath='{.spec}'
      kubectl apply -f untargeted.yaml
      kubectl get hpa web -o jsonpath='{.spec.metrics}'
      kubectl replace -f web.yaml -o jsonpath='{.apiVersion} {.spec}'
      kubectl get hpa web -o jsonpath='{.spec}'
      kubectl delete -f web.yaml
  - run: |
      kubectl apply --server-side -f web.yaml -o jsonpath='{.apiVersion} {.spec}'
      kubectl apply --server-side -f hotter.yaml
      kubectl get hpa web -o jsonpath='{.spec}'
      kubectl delete -f web.yaml
  - run: kubectl create -f mixed.yaml
