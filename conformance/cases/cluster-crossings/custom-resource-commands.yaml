title: Everyday commands on a custom resource with columns, a status and a finalizer
files:
  crd.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: databases.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {plural: databases, kind: Database, shortNames: [db], categories: [all]}
      versions:
        - name: v1
          served: true
          storage: true
          subresources: {status: {}}
          additionalPrinterColumns:
            - {name: Size, type: integer, jsonPath: .spec.size}
            - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
            - {name: Engine, type: string, priority: 1, jsonPath: .spec.engine}
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec: {type: object, properties: {size: {type: integer}, engine: {type: string, maxLength: 8}}}
                status: {type: object, x-kubernetes-preserve-unknown-fields: true}
  db.yaml: |
    apiVersion: example.com/v1
    kind: Database
    metadata: {name: main, namespace: shop, finalizers: [example.com/backup]}
    spec: {size: 1, engine: pg}
steps:
  - kubectl create ns shop; kubectl apply -f db.yaml; kubectl apply -f crd.yaml
  - kubectl apply -f db.yaml; kubectl get db -A; kubectl get db -n shop -o wide; kubectl get all -n shop
  - kubectl patch db main -n shop -p '{"spec":{"size":2}}'; kubectl patch db main -n shop --type=merge -p '{"spec":{"engine":"postgresql"}}'; kubectl patch db main -n shop --type=merge -p '{"status":{"a":1}}'; kubectl patch db main -n shop --type=merge -p '{"spec":{"sise":1}}'
  - kubectl patch db main -n shop --subresource=status --type=merge -p '{"status":{"conditions":[{"type":"Ready","status":"True"}]}}'; kubectl wait db/main -n shop --for=condition=Ready; kubectl get db -n shop
  - kubectl scale db main -n shop --replicas=2; kubectl rollout restart db/main -n shop; kubectl rollout pause db/main -n shop; kubectl rollout history db/main -n shop; kubectl set image db/main a=b -n shop; kubectl expose db main -n shop --port=80; kubectl autoscale db main -n shop --max=2; kubectl get db -n shop --field-selector spec.size=1; kubectl get db main -n shop --subresource=status
  - kubectl create quota q -n shop --hard=count/databases.example.com=1; kubectl delete quota q -n shop; kubectl patch crd databases.example.com --type=merge -p '{"spec":{"scope":"Cluster"}}'
  - kubectl delete db main -n shop --timeout=2s; kubectl apply -f db.yaml; kubectl patch db main -n shop --type=json -p '[{"op":"add","path":"/metadata/finalizers/-","value":"example.com/more"}]'
  - kubectl delete db main -n shop --force --grace-period=0 --wait=false; kubectl delete ns shop --wait=false; sleep 7
  - kubectl get ns shop -o jsonpath='{range .status.conditions[*]}{.type}={.status} {.message}{"\n"}{end}'; kubectl describe ns shop | head -7; kubectl patch ns shop -p '{"spec":{"finalizers":[]}}' --type=merge
  - kubectl patch db main -n shop --type=merge -p '{"metadata":{"finalizers":null}}'; kubectl wait --for=delete ns/shop --timeout=60s
  - kubectl delete -f db.yaml; kubectl delete -f crd.yaml
