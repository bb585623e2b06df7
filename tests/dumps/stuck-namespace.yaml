apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-25T15:02:20Z"
  deletionTimestamp: "2026-12-25T15:02:35Z"
  labels:
    kubernetes.io/metadata.name: old
  name: old
  resourceVersion: "482"
  uid: 3ab4802a-2c1c-4651-bc97-7846612f8afc
spec:
  finalizers:
  - kubernetes
status:
  conditions:
  - lastTransitionTime: "2026-12-25T15:02:41Z"
    message: All resources successfully discovered
    reason: ResourcesDiscovered
    status: "False"
    type: NamespaceDeletionDiscoveryFailure
  - lastTransitionTime: "2026-12-25T15:02:41Z"
    message: All legacy kube types successfully parsed
    reason: ParsedGroupVersions
    status: "False"
    type: NamespaceDeletionGroupVersionParsingFailure
  - lastTransitionTime: "2026-12-25T15:02:41Z"
    message: All content successfully deleted, may be waiting on finalization
    reason: ContentDeleted
    status: "False"
    type: NamespaceDeletionContentFailure
  - lastTransitionTime: "2026-12-25T15:02:41Z"
    message: 'Some resources are remaining: policies.example.com has 1 resource instances'
    reason: SomeResourcesRemain
    status: "True"
    type: NamespaceContentRemaining
  - lastTransitionTime: "2026-12-25T15:02:41Z"
    message: 'Some content in the namespace has finalizers remaining: example.com/empty-bucket
      in 1 resource instances'
    reason: SomeFinalizersRemain
    status: "True"
    type: NamespaceFinalizersRemaining
  phase: Terminating
---
apiVersion: v1
items:
- apiVersion: example.com/v1
  kind: Policy
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"example.com/v1","kind":"Policy","metadata":{"annotations":{},"finalizers":["example.com/empty-bucket"],"name":"backup","namespace":"old"},"spec":{"days":7}}
    creationTimestamp: "2026-12-25T15:02:29Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T15:02:40Z"
    finalizers:
    - example.com/empty-bucket
    generation: 2
    name: backup
    namespace: old
    resourceVersion: "475"
    uid: 361a39a5-6664-4140-b72b-de734badfbfb
  spec:
    days: 7
kind: List
metadata:
  resourceVersion: ""
