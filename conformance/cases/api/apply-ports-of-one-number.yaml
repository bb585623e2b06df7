title: Applying a Service whose TCP and UDP ports have one number
files:
  both.yaml: |
    apiVersion: v1
    kind: Service
    metadata: {name: dns, labels: {version: "1"}}
    spec:
      selector: {app: dns}
      ports:
        - {name: tcp, port: 53, protocol: TCP}
        - {name: udp, port: 53, protocol: UDP}
  relabelled.yaml: |
    apiVersion: v1
    kind: Service
    metadata: {name: dns, labels: {version: "2"}}
    spec:
      selector: {app: dns}
      ports:
        - {name: tcp, port: 53, protocol: TCP}
        - {name: udp, port: 53, protocol: UDP}
  with-metrics.yaml: |
    apiVersion: v1
    kind: Service
    metadata: {name: dns, labels: {version: "2"}}
    spec:
      selector: {app: dns}
      ports:
        - {name: metrics, port: 9153}
        - {name: tcp, port: 53, protocol: TCP}
        - {name: udp, port: 53, protocol: UDP}
  tcp-only.yaml: |
    apiVersion: v1
    kind: Service
    metadata: {name: dns, labels: {version: "2"}}
    spec:
      selector: {app: dns}
      ports:
        - {name: metrics, port: 9153}
        - {name: tcp, port: 53, protocol: TCP}
steps:
  - run: kubectl apply -f both.yaml
  - run: kubectl apply -f both.yaml
  - run: kubectl apply -f relabelled.yaml
  - run: kubectl apply -f with-metrics.yaml
  - run: kubectl apply -f tcp-only.yaml
  - run: kubectl get service dns -o jsonpath={.spec.ports[*].name}
  - run: kubectl apply -f tcp-only.yaml
  - run: kubectl apply -f with-metrics.yaml
  - run: kubectl get service dns -o jsonpath={.spec.ports[*].name}
