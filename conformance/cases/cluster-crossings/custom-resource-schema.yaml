title: A custom resource is pruned, defaulted and validated by its schema
files:
  crd.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Widget
        plural: widgets
        shortNames:
          - wg
      versions:
        - name: v1
          served: true
          storage: true
          subresources:
            status: {}
          additionalPrinterColumns:
            - name: Size
              type: integer
              jsonPath: .spec.size
            - name: Phase
              type: string
              jsonPath: .status.phase
            - name: Tier
              type: string
              priority: 1
              jsonPath: .spec.tier
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  required:
                    - size
                  properties:
                    size:
                      type: integer
                      minimum: 1
                      maximum: 9
                    tier:
                      type: string
                      enum:
                        - gold
                        - tin
                      default: tin
                    tags:
                      type: array
                      maxItems: 2
                      items:
                        type: string
                status:
                  type: object
                  properties:
                    phase:
                      type: string
  a.yaml: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: a
    spec:
      size: 2
    status:
      phase: Made up
  extra.yaml: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: extra
    spec:
      size: 1
      colour: red
  big.yaml: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: big
    spec:
      size: 10
  none.yaml: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: none
    spec: {}
  word.yaml: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: word
    spec:
      size: two
steps:
  - run: kubectl apply -f crd.yaml
  - run: kubectl wait --for=condition=Established crd/widgets.example.com
  - run: kubectl apply -f a.yaml
  - run: kubectl apply -f extra.yaml
  - run: kubectl apply -f extra.yaml --validate=warn
  - run: kubectl apply -f big.yaml
  - run: kubectl apply -f none.yaml
  - run: kubectl apply -f word.yaml
  - run: kubectl patch wg a -p '{"spec":{"size":3}}'
  - run: kubectl patch wg a --type=merge -p '{"spec":{"tier":"lead"}}'
  - run: kubectl patch wg a --type=merge -p '{"spec":{"tags":["a","b","c"]}}'
  - run: kubectl patch wg a --type=merge -p '{"spec":{"size":3}}'
  - run: kubectl patch wg a --subresource=status --type=merge -p '{"status":{"phase":"Ready"}}'
  - run: kubectl label widget a team=x
  - run: kubectl get widgets
  - run: kubectl get wg -o wide
  - run: kubectl apply -f a.yaml
  - run: kubectl delete crd widgets.example.com
