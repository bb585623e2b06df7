title: The same objects through every output format, selector and sort order
files:
  data.yaml: |
    apiVersion: v1
    kind: List
    items:
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: n10, labels: {tier: web, example.com/zone: b}}, data: {size: "10"}}
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: n9, labels: {tier: db}}, data: {size: "9", a.b: dotted}}
      - {apiVersion: v1, kind: Secret, metadata: {name: token, labels: {tier: db}}, stringData: {key: value}}
      - {apiVersion: v1, kind: Service, metadata: {name: db, labels: {tier: db}}, spec: {clusterIP: None, selector: {a: b}, ports: [{name: sql, port: 3306}, {name: dns, port: 53, protocol: UDP}]}}
steps:
  - run: kubectl create -f data.yaml -o name
  - run: |
      kubectl get cm,secret,svc -l tier=db -o wide
      kubectl get cm -l 'tier in (web,db)' --sort-by=.metadata.name -L example.com/zone --show-labels
      kubectl get -A cm --field-selector metadata.name=n9 --no-headers
      kubectl get cm/n9 secret/token secret/missing
  - run: |
      kubectl get cm -l tier -o jsonpath='{range .items[*]}{.metadata.name}{"\t"}{.data}{"\n"}{end}'
      kubectl get cm n9 -o jsonpath='{.data.a\.b} {.data.absent}{"\n"}'
      kubectl get svc db -o jsonpath='{.spec.ports[?(@.protocol=="UDP")].port} {.spec.ports[-1:].name} {..targetPort}{"\n"}'
      kubectl get svc db -o custom-columns='NAME:metadata.name,PORTS:.spec.ports[*].port,SELECTOR:.spec.selector,NONE:.spec.x'
  - run: kubectl get pods -o jsonpath='{.items[0].metadata.name}'
  - run: kubectl get pods -o yaml; kubectl get pv; kubectl get cm n9 -n nowhere
