title: Explain lists a kind's fields and their types
files:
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
steps:
  - run: kubectl explain configmap | grep -E '^GROUP:|^KIND:|^VERSION:|^FIELD|^ENUM:|>$|-required-$|^  enum:'
  - run: kubectl explain deploy.spec.strategy --recursive | grep -E '^GROUP:|^KIND:|^VERSION:|^FIELD|^ENUM:|>$|-required-$|^  enum:'
  - run: kubectl explain pod.spec.containers.ports | grep -E '^GROUP:|^KIND:|^VERSION:|^FIELD|^ENUM:|>$|-required-$|^  enum:'
  - run: kubectl explain pod.spec.restartPolicy | head -8; kubectl explain pod.metadata.labels | head -4; kubectl explain deployments.apps.spec.paused | head -5
  - run: |-
      kubectl explain service --recursive | grep -A 2000 ^FIELDS:
  - run: |-
      kubectl explain pod.status --recursive | grep -A 2000 ^FIELDS: | grep enum:; kubectl explain lease --recursive | grep -A 2000 ^FIELDS: | tail -9; kubectl explain controllerrevision --recursive | grep -A 2000 ^FIELDS: | head -3
  - run: kubectl explain hpa.spec --api-version=autoscaling/v1 --recursive | grep -E '^GROUP:|^KIND:|^VERSION:|^FIELD|^ENUM:|>$|-required-$|^  enum:'
  - run: kubectl explain; kubectl explain gadget; kubectl explain pod service; kubectl explain deploy --api-version=apps/v2; kubectl explain pod -o json
  - run: kubectl explain storageclass | grep -E '^GROUP:|^KIND:|^VERSION:|^FIELD|^ENUM:|>$|-required-$|^  enum:'; kubectl explain service.spec --recursive | grep ' enum:'
  - run: kubectl explain pod.spec.nope
  - run: kubectl apply -f crd.yaml
  - run: kubectl explain widget.spec
  - run: kubectl explain widget.spec --recursive
  - run: kubectl explain widget.spec.colour; kubectl explain widget.spec.parts; kubectl explain widgets.example.com.spec.size
  - run: kubectl explain widget | grep -E '^GROUP:|^KIND:|^VERSION:|^FIELD|^ENUM:|>$|-required-$|^  enum:'
