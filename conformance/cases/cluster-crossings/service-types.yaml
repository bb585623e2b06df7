title: Services of each type are applied and changed
files:
  lb.yaml: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      type: LoadBalancer
      externalTrafficPolicy: Local
      healthCheckNodePort: 30999
      selector: {app: web}
      ports: [{name: http, port: 80, nodePort: 30080}]
  plain.yaml: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      selector: {app: web}
      ports: [{name: http, port: 80}]
  bad.yaml: |
    apiVersion: v1
    kind: Service
    metadata: {name: a}
    spec: {clusterIP: 10.0.0.5, ports: [{port: 80}]}
    ---
    apiVersion: v1
    kind: Service
    metadata: {name: b}
    spec: {type: NodePort, ports: [{name: a, port: 80, nodePort: 30001}, {name: b, port: 81, nodePort: 30001}]}
    ---
    apiVersion: v1
    kind: Service
    metadata: {name: c}
    spec: {sessionAffinity: ClientIP, sessionAffinityConfig: {clientIP: {timeoutSeconds: 100000}}, ports: [{port: 80}]}
    ---
    apiVersion: v1
    kind: Service
    metadata: {name: d}
    spec: {ipFamilyPolicy: RequireDualStack, ports: [{port: 80}]}
    ---
    apiVersion: v1
    kind: Endpoints
    metadata: {name: e}
    subsets: [{addresses: [{ip: db.example.com}, {ip: 127.0.0.1}], ports: [{port: 80}]}]
    ---
    apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata: {name: f}
    endpoints: [{addresses: [192.0.2.1]}]
steps:
  - kubectl run web --image=nginx -l app=web; kubectl apply -f lb.yaml
  - kubectl get svc web -o jsonpath='{.status}'; kubectl apply -f plain.yaml
  - kubectl apply -f bad.yaml
  - kubectl replace -f plain.yaml; kubectl expose svc web --name=second --port=8080 --target-port=80; kubectl expose pod web --name=headless --cluster-ip=None
  - kubectl label pod web app=debug --overwrite
  - kubectl label pod web app=web --overwrite
  - kubectl patch svc web -p '{"spec":{"publishNotReadyAddresses":true}}'
  - sim unready pod/web
  - kubectl delete svc second --cascade=orphan
  - kubectl delete svc headless --cascade=foreground
