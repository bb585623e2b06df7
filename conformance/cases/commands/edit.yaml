title: Edit sends the difference between the live object and what the editor saved
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      labels: {team: a}
    spec:
      replicas: 1
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - {name: app, image: "nginx:1.27"}
  crd.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Widget, plural: widgets}
      versions:
      - name: v1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            description: A widget of mine.
            required: [spec]
            properties:
              spec:
                type: object
                required: [size]
                properties:
                  size: {type: integer, description: "How big.\nVery."}
                  ratio: {type: number}
                  colour: {type: string, enum: [red, green, blue, "", black, white]}
                  port: {x-kubernetes-int-or-string: true}
                  free: {type: object, x-kubernetes-preserve-unknown-fields: true}
                  anything: {x-kubernetes-preserve-unknown-fields: true}
                  tags: {type: object, additionalProperties: {type: string}}
                  byName: {type: object, additionalProperties: {type: object, properties: {a: {type: string}}}}
                  parts: {type: array, description: Parts., items: {type: object, description: A part., properties: {name: {type: string}}}}
  widget.yaml: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w, labels: {set: x}}
    spec: {size: 1, parts: [{name: a}]}
steps:
  - run: kubectl apply -f web.yaml
  - run: kubectl get deployment web -o yaml > saved.txt && KUBE_EDITOR='cp saved.txt' kubectl edit deployment web
  - run: kubectl set image deployment/web app=nginx:1.28 --dry-run=client -o yaml > saved.txt && KUBE_EDITOR='cp saved.txt' kubectl edit deployment/web
  - run: |-
      kubectl get deployment web -o yaml --show-managed-fields | grep 'manager: kubectl' | sort
  - run: KUBE_EDITOR='cp saved.txt' kubectl edit deployment/web 2>&1 | grep -v 'You can run'
  - run: |-
      kubectl get deployment web -o yaml | grep -v 'team: a' > saved.txt && EDITOR='cp saved.txt' kubectl edit deployment/web --field-manager=me
  - run: kubectl patch deployment web --dry-run=client -o yaml -p '{"spec":{"replicas":-1}}' > saved.txt && KUBE_EDITOR='cp saved.txt' kubectl edit deployment/web 2>&1 | grep -v 'A copy of your changes'
  - run: KUBE_EDITOR='cp saved.txt' kubectl edit deployment/web &> /dev/null
  - run: |-
      kubectl get deployment web -o yaml > saved.txt && echo 'extra: 1' >> saved.txt && KUBE_EDITOR='cp saved.txt' kubectl edit deployment/web 2>&1 | grep -v 'A copy of your changes'
  - run: kubectl patch deployment web --dry-run=client -o yaml -p '{"metadata":{"name":"other"}}' > saved.txt && KUBE_EDITOR='cp saved.txt' kubectl edit deployment/web 2>&1 | grep -v 'A copy of your changes'
  - run: |-
      echo 'a: [' > saved.txt && KUBE_EDITOR='cp saved.txt' kubectl edit deployment/web 2>&1 | grep -v 'A copy of your changes'
  - run: echo '# nothing' > saved.txt && KUBE_EDITOR='cp saved.txt' kubectl edit deployment/web 2>&1 | grep -v 'A copy of your changes'
  - run: KUBE_EDITOR='cp saved.txt' kubectl edit deployment/missing; KUBE_EDITOR='cp saved.txt' kubectl edit jobs; KUBE_EDITOR='cp saved.txt' kubectl edit
  - run: kubectl apply -f crd.yaml
  - run: kubectl apply -f widget.yaml
  - run: kubectl patch widget w --type=merge --dry-run=client -o yaml -p '{"spec":{"parts":[{"name":"b"}]}}' > saved.txt && KUBE_EDITOR='cp saved.txt' kubectl edit widget w
