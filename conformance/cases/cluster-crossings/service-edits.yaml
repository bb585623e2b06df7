title: A Service changes its type, ports and selector
files:
  manual.yaml: |
    apiVersion: v1
    kind: Service
    metadata: {name: db}
    spec:
      ports: [{port: 5432}]
    ---
    apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata: {name: db-1, labels: {kubernetes.io/service-name: db}}
    addressType: IPv4
    ports: [{name: "", port: 5432}]
    endpoints: [{addresses: [192.0.2.7]}]
steps:
  - kubectl create deployment web --image=nginx --replicas=2 --port=80; kubectl expose deployment web
  - kubectl patch svc web -p '{"spec":{"ports":[{"port":443}]}}'
  - kubectl patch svc web -p '{"spec":{"type":"NodePort","ports":[{"port":80,"nodePort":30080}]}}'
  - kubectl create service nodeport other --tcp=80:80 --node-port=30080; kubectl create service nodeport other --tcp=80:80 --node-port=8080
  - kubectl patch svc web -p '{"spec":{"type":"ClusterIP"}}'
  - kubectl patch svc web -p '{"spec":{"clusterIP":"None"}}'
  - kubectl label svc web tier=front; kubectl patch svc web -p '{"spec":{"sessionAffinity":"ClientIP"}}'
  - kubectl patch svc web -p '{"spec":{"sessionAffinity":"None","ports":[{"port":80,"targetPort":8080}]}}'
  - kubectl delete endpointslice -l kubernetes.io/service-name=web -o name | wc -l; kubectl delete endpoints web
  - kubectl patch svc web -p '{"spec":{"selector":{"app":"wbe"}}}'
  - kubectl get endpoints web; kubectl set selector svc web app=web
  - kubectl scale deploy web --replicas=1; kubectl run solo --image=nginx -l app=solo; kubectl expose pod solo --port=80
  - kubectl describe endpointslice -l kubernetes.io/service-name=solo | grep -v Annotations | grep -v NodeName; kubectl describe endpoints solo | grep -v Annotations
  - kubectl patch svc web -p '{"spec":{"type":"ExternalName","externalName":"example.com"}}'; kubectl get svc web; kubectl describe svc web
  - kubectl apply -f manual.yaml; kubectl get endpointslice db-1; kubectl describe endpointslice db-1
  - kubectl set selector deploy web a=b; kubectl set selector svc db
  - kubectl delete svc web db
