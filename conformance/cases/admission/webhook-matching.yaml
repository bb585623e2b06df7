title: A webhook without its Service refuses exactly the requests that it matches
nodes: 1
files:
  app.yaml: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: maps
    webhooks:
    - name: maps.example.com
      admissionReviewVersions:
      - v1
      sideEffects: None
      clientConfig:
        service:
          name: guard
          namespace: default
      rules:
      - apiGroups:
        - ''
        apiVersions:
        - '*'
        operations:
        - UPDATE
        - DELETE
        resources:
        - configmaps
      timeoutSeconds: 3
      objectSelector:
        matchLabels:
          guarded: 'true'
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: lenient
    webhooks:
    - name: lenient.example.com
      admissionReviewVersions:
      - v1
      sideEffects: None
      clientConfig:
        service:
          name: guard
          namespace: default
      rules:
      - apiGroups:
        - ''
        apiVersions:
        - '*'
        operations:
        - '*'
        resources:
        - secrets
      failurePolicy: Ignore
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    metadata:
      name: apps
    webhooks:
    - name: apps.example.com
      admissionReviewVersions:
      - v1
      sideEffects: None
      clientConfig:
        service:
          name: guard
          namespace: default
          path: /mutate
          port: 8443
      rules:
      - apiGroups:
        - apps
        apiVersions:
        - '*'
        operations:
        - CREATE
        resources:
        - '*'
        scope: Namespaced
      namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: shop
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: scale
    webhooks:
    - name: scale.example.com
      admissionReviewVersions:
      - v1
      sideEffects: None
      clientConfig:
        service:
          name: guard
          namespace: default
      rules:
      - apiGroups:
        - apps
        apiVersions:
        - '*'
        operations:
        - UPDATE
        resources:
        - deployments/scale
steps:
- run: kubectl create namespace shop && kubectl create configmap a && kubectl create configmap b && kubectl label configmap a guarded=true
- run: kubectl apply -f app.yaml
- run: kubectl label configmap a guarded-
- run: kubectl delete configmap a
- run: kubectl delete configmap b
- run: kubectl create secret generic s
- run: kubectl create deployment web --image=web:1 -n shop
- run: kubectl create deployment web --image=web:1
- run: kubectl scale deployment web --replicas=2
- run: kubectl create service clusterip guard --tcp=80
- run: kubectl delete configmap a
- run: kubectl delete validatingwebhookconfiguration maps
- run: kubectl delete configmap a
- run: kubectl get validatingwebhookconfigurations
