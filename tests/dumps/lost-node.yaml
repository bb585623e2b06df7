apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-25T15:02:13Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      disk: ssd
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: worker-1
      kubernetes.io/os: linux
    name: worker-1
    resourceVersion: "257"
    uid: e8fe6aa5-328e-4d13-8b1c-69f5692c29fd
  spec: {}
  status:
    allocatable:
      cpu: "16"
      ephemeral-storage: 500Gi
      memory: 64Gi
      pods: "110"
    capacity:
      cpu: "16"
      ephemeral-storage: 500Gi
      memory: 64Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2026-12-25T15:02:13Z"
      lastTransitionTime: "2026-12-25T15:02:13Z"
      reason: KubeletReady
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-25T15:02:13Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      disk: ssd
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: worker-2
      kubernetes.io/os: linux
    name: worker-2
    resourceVersion: "258"
    uid: 0309038a-1a9a-4535-9ac0-6e8dbddc9cb6
  spec: {}
  status:
    allocatable:
      cpu: "16"
      ephemeral-storage: 500Gi
      memory: 64Gi
      pods: "110"
    capacity:
      cpu: "16"
      ephemeral-storage: 500Gi
      memory: 64Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2026-12-25T15:02:13Z"
      lastTransitionTime: "2026-12-25T15:02:13Z"
      reason: KubeletReady
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-25T15:02:13Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: worker-3
      kubernetes.io/os: linux
    name: worker-3
    resourceVersion: "537"
    uid: c401df8b-828f-4c82-ad39-134671fa8403
  spec:
    taints:
    - effect: NoSchedule
      key: node.kubernetes.io/unreachable
      timeAdded: "2026-12-25T15:03:56Z"
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      timeAdded: "2026-12-25T15:03:56Z"
  status:
    allocatable:
      cpu: "16"
      ephemeral-storage: 500Gi
      memory: 64Gi
      pods: "110"
    capacity:
      cpu: "16"
      ephemeral-storage: 500Gi
      memory: 64Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2026-12-25T15:02:13Z"
      lastTransitionTime: "2026-12-25T15:03:56Z"
      message: Kubelet stopped posting node status.
      reason: NodeStatusUnknown
      status: Unknown
      type: Ready
    - lastHeartbeatTime: "2026-12-25T15:02:13Z"
      lastTransitionTime: "2026-12-25T15:03:56Z"
      message: Kubelet never posted node status.
      reason: NodeStatusNeverUpdated
      status: Unknown
      type: MemoryPressure
    - lastHeartbeatTime: "2026-12-25T15:02:13Z"
      lastTransitionTime: "2026-12-25T15:03:56Z"
      message: Kubelet never posted node status.
      reason: NodeStatusNeverUpdated
      status: Unknown
      type: DiskPressure
    - lastHeartbeatTime: "2026-12-25T15:02:13Z"
      lastTransitionTime: "2026-12-25T15:03:56Z"
      message: Kubelet never posted node status.
      reason: NodeStatusNeverUpdated
      status: Unknown
      type: PIDPressure
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
kind: List
metadata:
  resourceVersion: ""
apiVersion: v1
items:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"annotations":{},"name":"db","namespace":"shop"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"db"}},"serviceName":"db","template":{"metadata":{"labels":{"app":"db"}},"spec":{"containers":[{"image":"db:1","name":"app"}],"priorityClassName":"high","serviceAccountName":"robot"}},"volumeClaimTemplates":[{"metadata":{"name":"data"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}}}}]}}
    creationTimestamp: "2026-12-25T15:02:17Z"
    generation: 1
    name: db
    namespace: shop
    resourceVersion: "558"
    uid: d220e228-1dc6-4d97-896e-06200270f6a4
  spec:
    persistentVolumeClaimRetentionPolicy:
      whenDeleted: Retain
      whenScaled: Retain
    podManagementPolicy: OrderedReady
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: db
    serviceName: db
    template:
      metadata:
        labels:
          app: db
      spec:
        containers:
        - image: db:1
          imagePullPolicy: IfNotPresent
          name: app
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        priorityClassName: high
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        serviceAccount: robot
        serviceAccountName: robot
        terminationGracePeriodSeconds: 30
    updateStrategy:
      rollingUpdate:
        partition: 0
      type: RollingUpdate
    volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: data
      spec:
        accessModes:
        - ReadWriteOnce
        resources:
          requests:
            storage: 1Gi
        volumeMode: Filesystem
      status:
        phase: Pending
  status:
    availableReplicas: 1
    collisionCount: 0
    currentReplicas: 1
    currentRevision: db-6946f5b69c
    observedGeneration: 1
    readyReplicas: 1
    replicas: 2
    updateRevision: db-6946f5b69c
    updatedReplicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:02:17Z"
    generateName: db-
    generation: 1
    labels:
      app: db
      apps.kubernetes.io/pod-index: "0"
      controller-revision-hash: db-6946f5b69c
      statefulset.kubernetes.io/pod-name: db-0
    name: db-0
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: db
      uid: d220e228-1dc6-4d97-896e-06200270f6a4
    resourceVersion: "312"
    uid: 7c7c1121-a5c1-43e2-9c6b-9f70a73ee19f
  spec:
    containers:
    - image: db:1
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-prg9m
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: db-0
    nodeName: worker-2
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: robot
    serviceAccountName: robot
    subdomain: db
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: data-db-0
    - name: kube-api-access-prg9m
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:19Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:19Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:19Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: db:1
      imageID: ""
      lastState: {}
      name: app
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-25T15:02:19Z"
    phase: Running
    podIP: 10.244.0.4
    podIPs:
    - ip: 10.244.0.4
    qosClass: BestEffort
    startTime: "2026-12-25T15:02:19Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:02:20Z"
    deletionGracePeriodSeconds: 30
    deletionTimestamp: "2026-12-25T15:04:42Z"
    generateName: db-
    generation: 2
    labels:
      app: db
      apps.kubernetes.io/pod-index: "1"
      controller-revision-hash: db-6946f5b69c
      statefulset.kubernetes.io/pod-name: db-1
    name: db-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: db
      uid: d220e228-1dc6-4d97-896e-06200270f6a4
    resourceVersion: "557"
    uid: 717d2229-3a24-4902-b0f9-88eb6e088940
  spec:
    containers:
    - image: db:1
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-d7wc5
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: db-1
    nodeName: worker-3
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: robot
    serviceAccountName: robot
    subdomain: db
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: data-db-1
    - name: kube-api-access-d7wc5
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:03:56Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:21Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:21Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: db:1
      imageID: ""
      lastState: {}
      name: app
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-25T15:02:21Z"
    phase: Running
    podIP: 10.244.0.5
    podIPs:
    - ip: 10.244.0.5
    qosClass: BestEffort
    startTime: "2026-12-25T15:02:21Z"
kind: List
metadata:
  resourceVersion: ""
