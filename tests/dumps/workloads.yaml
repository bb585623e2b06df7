apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:02:17Z"
    generateName: agent-
    generation: 1
    labels:
      app: agent
      controller-revision-hash: 5b7dbf9956
      pod-template-generation: "1"
    name: agent-jhkgh
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: agent
      uid: 49d1d078-43d2-4e2a-b620-c4e9a6511f92
    resourceVersion: "300"
    uid: 51178ebb-683f-4f09-a1a5-53229f1ac4dc
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - worker-1
    containers:
    - image: agent:1
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-tjc67
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: worker-1
    nodeSelector:
      disk: ssd
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/disk-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/memory-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/pid-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/unschedulable
      operator: Exists
    volumes:
    - name: kube-api-access-tjc67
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
      lastTransitionTime: "2026-12-25T15:02:18Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:18Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:17Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: agent:1
      imageID: ""
      lastState: {}
      name: app
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-25T15:02:18Z"
    phase: Running
    podIP: 10.244.0.2
    podIPs:
    - ip: 10.244.0.2
    qosClass: BestEffort
    startTime: "2026-12-25T15:02:17Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:02:18Z"
    generateName: agent-
    generation: 1
    labels:
      app: agent
      controller-revision-hash: 5b7dbf9956
      pod-template-generation: "1"
    name: agent-tnltq
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: agent
      uid: 49d1d078-43d2-4e2a-b620-c4e9a6511f92
    resourceVersion: "310"
    uid: de7d29e5-0548-443a-9407-cb39a1c3763f
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - worker-2
    containers:
    - image: agent:1
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-5kgs8
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: worker-2
    nodeSelector:
      disk: ssd
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/disk-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/memory-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/pid-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/unschedulable
      operator: Exists
    volumes:
    - name: kube-api-access-5kgs8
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
      lastTransitionTime: "2026-12-25T15:02:18Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: agent:1
      imageID: ""
      lastState: {}
      name: app
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-25T15:02:19Z"
    phase: Running
    podIP: 10.244.0.3
    podIPs:
    - ip: 10.244.0.3
    qosClass: BestEffort
    startTime: "2026-12-25T15:02:19Z"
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
    generateName: db-
    generation: 1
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
    resourceVersion: "336"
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
      lastTransitionTime: "2026-12-25T15:02:21Z"
      status: "True"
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
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:02:26Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: report-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: b5ce28bb-3634-4bc3-90cf-1e4592263e4c
      batch.kubernetes.io/job-name: report
      controller-uid: b5ce28bb-3634-4bc3-90cf-1e4592263e4c
      job-name: report
    name: report-zf8gf
    namespace: shop
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: report
      uid: b5ce28bb-3634-4bc3-90cf-1e4592263e4c
    resourceVersion: "381"
    uid: 96f9d2f3-a2c1-478f-b2a2-c69250d20034
  spec:
    containers:
    - image: worker:1
      imagePullPolicy: IfNotPresent
      name: report
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-2w4m2
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: worker-3
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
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
    - name: kube-api-access-2w4m2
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
      lastTransitionTime: "2026-12-25T15:02:27Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:27Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:26Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: worker:1
      imageID: ""
      lastState: {}
      name: report
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-25T15:02:27Z"
    phase: Running
    podIP: 10.244.0.8
    podIPs:
    - ip: 10.244.0.8
    qosClass: BestEffort
    startTime: "2026-12-25T15:02:26Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:02:24Z"
    generateName: web-56f8bf5dcc-
    generation: 1
    labels:
      app: web
      pod-template-hash: 56f8bf5dcc
    name: web-56f8bf5dcc-dn7pc
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-56f8bf5dcc
      uid: 2070b461-91a5-40fa-a045-99d66103513c
    resourceVersion: "364"
    uid: 05036474-5d4c-499c-90ae-8a8e7ffbbd6c
  spec:
    containers:
    - image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-g7qng
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: worker-2
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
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
    - name: kube-api-access-g7qng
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
      lastTransitionTime: "2026-12-25T15:02:25Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:25Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:24Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: app:1
      imageID: ""
      lastState: {}
      name: app
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-25T15:02:25Z"
    phase: Running
    podIP: 10.244.0.6
    podIPs:
    - ip: 10.244.0.6
    qosClass: BestEffort
    startTime: "2026-12-25T15:02:24Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:02:24Z"
    generateName: web-56f8bf5dcc-
    generation: 1
    labels:
      app: web
      pod-template-hash: 56f8bf5dcc
    name: web-56f8bf5dcc-qc5h5
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-56f8bf5dcc
      uid: 2070b461-91a5-40fa-a045-99d66103513c
    resourceVersion: "369"
    uid: 85c8aabf-af53-45f0-8d47-2f68c8fabe31
  spec:
    containers:
    - image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-5fz2s
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: worker-3
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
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
    - name: kube-api-access-5fz2s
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
      lastTransitionTime: "2026-12-25T15:02:25Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:25Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:24Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: app:1
      imageID: ""
      lastState: {}
      name: app
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-25T15:02:25Z"
    phase: Running
    podIP: 10.244.0.7
    podIPs:
    - ip: 10.244.0.7
    qosClass: BestEffort
    startTime: "2026-12-25T15:02:25Z"
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: "2026-12-25T15:02:25Z"
    labels:
      app: web
    name: web
    namespace: shop
    resourceVersion: "360"
    uid: c5620991-3503-4f2a-ac04-f165bd5259fc
  spec:
    clusterIP: 10.96.165.151
    clusterIPs:
    - 10.96.165.151
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - port: 80
      protocol: TCP
      targetPort: 80
    selector:
      app: web
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    annotations:
      deprecated.daemonset.template.generation: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"DaemonSet","metadata":{"annotations":{},"name":"agent","namespace":"shop"},"spec":{"selector":{"matchLabels":{"app":"agent"}},"template":{"metadata":{"labels":{"app":"agent"}},"spec":{"containers":[{"image":"agent:1","name":"app"}],"nodeSelector":{"disk":"ssd"}}}}}
    creationTimestamp: "2026-12-25T15:02:17Z"
    generation: 1
    name: agent
    namespace: shop
    resourceVersion: "311"
    uid: 49d1d078-43d2-4e2a-b620-c4e9a6511f92
  spec:
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: agent
    template:
      metadata:
        labels:
          app: agent
      spec:
        containers:
        - image: agent:1
          imagePullPolicy: IfNotPresent
          name: app
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        nodeSelector:
          disk: ssd
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
    updateStrategy:
      rollingUpdate:
        maxSurge: 0
        maxUnavailable: 1
      type: RollingUpdate
  status:
    currentNumberScheduled: 2
    desiredNumberScheduled: 2
    numberAvailable: 2
    numberMisscheduled: 0
    numberReady: 2
    observedGeneration: 1
    updatedNumberScheduled: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T15:02:24Z"
    generation: 1
    labels:
      app: web
    name: web
    namespace: shop
    resourceVersion: "373"
    uid: f4629f13-1b1e-45e9-b739-16c7a751c897
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: web
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: app:1
          imagePullPolicy: IfNotPresent
          name: app
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 2
    conditions:
    - lastTransitionTime: "2026-12-25T15:02:26Z"
      lastUpdateTime: "2026-12-25T15:02:26Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-25T15:02:24Z"
      lastUpdateTime: "2026-12-25T15:02:26Z"
      message: ReplicaSet "web-56f8bf5dcc" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T15:02:24Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: 56f8bf5dcc
    name: web-56f8bf5dcc
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: web
      uid: f4629f13-1b1e-45e9-b739-16c7a751c897
    resourceVersion: "372"
    uid: 2070b461-91a5-40fa-a045-99d66103513c
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: web
        pod-template-hash: 56f8bf5dcc
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 56f8bf5dcc
      spec:
        containers:
        - image: app:1
          imagePullPolicy: IfNotPresent
          name: app
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 2
    fullyLabeledReplicas: 2
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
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
    resourceVersion: "337"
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
    availableReplicas: 2
    collisionCount: 0
    currentReplicas: 2
    currentRevision: db-6946f5b69c
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
    updateRevision: db-6946f5b69c
    updatedReplicas: 2
- apiVersion: batch/v1
  kind: CronJob
  metadata:
    creationTimestamp: "2026-12-25T15:02:27Z"
    generation: 1
    name: nightly
    namespace: shop
    resourceVersion: "382"
    uid: 7a38df99-c87c-4e6f-8dc6-347580f08bcc
  spec:
    concurrencyPolicy: Allow
    failedJobsHistoryLimit: 1
    jobTemplate:
      metadata:
        name: nightly
      spec:
        template:
          metadata: {}
          spec:
            containers:
            - image: a
              imagePullPolicy: Always
              name: nightly
              resources: {}
              terminationMessagePath: /dev/termination-log
              terminationMessagePolicy: File
            dnsPolicy: ClusterFirst
            restartPolicy: OnFailure
            schedulerName: default-scheduler
            securityContext: {}
            terminationGracePeriodSeconds: 30
    schedule: 0 3 * * *
    successfulJobsHistoryLimit: 3
    suspend: false
  status: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-25T15:02:26Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: b5ce28bb-3634-4bc3-90cf-1e4592263e4c
      batch.kubernetes.io/job-name: report
      controller-uid: b5ce28bb-3634-4bc3-90cf-1e4592263e4c
      job-name: report
    name: report
    namespace: shop
    resourceVersion: "384"
    uid: b5ce28bb-3634-4bc3-90cf-1e4592263e4c
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: b5ce28bb-3634-4bc3-90cf-1e4592263e4c
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: b5ce28bb-3634-4bc3-90cf-1e4592263e4c
          batch.kubernetes.io/job-name: report
          controller-uid: b5ce28bb-3634-4bc3-90cf-1e4592263e4c
          job-name: report
      spec:
        containers:
        - image: worker:1
          imagePullPolicy: IfNotPresent
          name: report
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    active: 1
    ready: 1
    startTime: "2026-12-25T15:02:26Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: v1
  data:
    password: bWFkZS11cC1mb3ItYS10ZXN0
  kind: Secret
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Secret","metadata":{"annotations":{},"name":"login","namespace":"shop"},"stringData":{"password":"made-up-for-a-test"}}
    creationTimestamp: "2026-12-25T15:02:17Z"
    name: login
    namespace: shop
    resourceVersion: "270"
    uid: f2c56915-7753-42d7-ab30-133166e826b5
  type: Opaque
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
      pv.kubernetes.io/bound-by-controller: "yes"
      volume.beta.kubernetes.io/storage-provisioner: kubereel.example/disk
      volume.kubernetes.io/selected-node: worker-2
      volume.kubernetes.io/storage-provisioner: kubereel.example/disk
    creationTimestamp: "2026-12-25T15:02:17Z"
    finalizers:
    - kubernetes.io/pvc-protection
    labels:
      app: db
    name: data-db-0
    namespace: shop
    resourceVersion: "299"
    uid: 19dbcf68-a22e-4924-b7b0-663cbc2a7726
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Gi
    storageClassName: standard
    volumeMode: Filesystem
    volumeName: pvc-19dbcf68-a22e-4924-b7b0-663cbc2a7726
  status:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 1Gi
    phase: Bound
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
      pv.kubernetes.io/bound-by-controller: "yes"
      volume.beta.kubernetes.io/storage-provisioner: kubereel.example/disk
      volume.kubernetes.io/selected-node: worker-3
      volume.kubernetes.io/storage-provisioner: kubereel.example/disk
    creationTimestamp: "2026-12-25T15:02:20Z"
    finalizers:
    - kubernetes.io/pvc-protection
    labels:
      app: db
    name: data-db-1
    namespace: shop
    resourceVersion: "329"
    uid: c65c3484-82a8-48d4-9830-1f4c2b1bff39
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Gi
    storageClassName: standard
    volumeMode: Filesystem
    volumeName: pvc-c65c3484-82a8-48d4-9830-1f4c2b1bff39
  status:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 1Gi
    phase: Bound
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    creationTimestamp: "2026-12-25T15:02:28Z"
    generation: 1
    name: web
    namespace: shop
    resourceVersion: "388"
    uid: d44d11e7-36bd-4b86-ad56-56134fd752ea
  spec:
    maxUnavailable: 1
    selector:
      matchLabels:
        app: web
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T15:02:28Z"
      message: ""
      observedGeneration: 1
      reason: SufficientPods
      status: "True"
      type: DisruptionAllowed
    currentHealthy: 2
    desiredHealthy: 1
    disruptionsAllowed: 1
    expectedPods: 2
    observedGeneration: 1
- apiVersion: v1
  kind: ResourceQuota
  metadata:
    creationTimestamp: "2026-12-25T15:02:28Z"
    name: all
    namespace: shop
    resourceVersion: "390"
    uid: 4ae3efaf-12f9-4ff6-99a2-7ca81eb6ded6
  spec:
    hard:
      pods: "20"
      secrets: "5"
  status:
    hard:
      pods: "20"
      secrets: "5"
    used:
      pods: "7"
      secrets: "1"
- apiVersion: apps/v1
  data:
    spec:
      template:
        $patch: replace
        metadata:
          labels:
            app: agent
        spec:
          containers:
          - image: agent:1
            imagePullPolicy: IfNotPresent
            name: app
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
          dnsPolicy: ClusterFirst
          nodeSelector:
            disk: ssd
          restartPolicy: Always
          schedulerName: default-scheduler
          securityContext: {}
          terminationGracePeriodSeconds: 30
  kind: ControllerRevision
  metadata:
    annotations:
      deprecated.daemonset.template.generation: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"DaemonSet","metadata":{"annotations":{},"name":"agent","namespace":"shop"},"spec":{"selector":{"matchLabels":{"app":"agent"}},"template":{"metadata":{"labels":{"app":"agent"}},"spec":{"containers":[{"image":"agent:1","name":"app"}],"nodeSelector":{"disk":"ssd"}}}}}
    creationTimestamp: "2026-12-25T15:02:17Z"
    labels:
      app: agent
      controller-revision-hash: 5b7dbf9956
    name: agent-5b7dbf9956
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: agent
      uid: 49d1d078-43d2-4e2a-b620-c4e9a6511f92
    resourceVersion: "274"
    uid: cd8377d3-d560-42b6-bc67-a0f89b06b2ce
  revision: 1
- apiVersion: apps/v1
  data:
    spec:
      template:
        $patch: replace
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
  kind: ControllerRevision
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"annotations":{},"name":"db","namespace":"shop"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"db"}},"serviceName":"db","template":{"metadata":{"labels":{"app":"db"}},"spec":{"containers":[{"image":"db:1","name":"app"}],"priorityClassName":"high","serviceAccountName":"robot"}},"volumeClaimTemplates":[{"metadata":{"name":"data"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}}}}]}}
    creationTimestamp: "2026-12-25T15:02:17Z"
    labels:
      app: db
      controller.kubernetes.io/hash: 6946f5b69c
    name: db-6946f5b69c
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: db
      uid: d220e228-1dc6-4d97-896e-06200270f6a4
    resourceVersion: "273"
    uid: b4910b50-3ecd-4bb6-ab23-7a6c2a4b0842
  revision: 1
- addressType: IPv4
  apiVersion: discovery.k8s.io/v1
  endpoints:
  - addresses:
    - 10.244.0.6
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: worker-2
    targetRef:
      kind: Pod
      name: web-56f8bf5dcc-dn7pc
      namespace: shop
      uid: 05036474-5d4c-499c-90ae-8a8e7ffbbd6c
  - addresses:
    - 10.244.0.7
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: worker-3
    targetRef:
      kind: Pod
      name: web-56f8bf5dcc-qc5h5
      namespace: shop
      uid: 85c8aabf-af53-45f0-8d47-2f68c8fabe31
  kind: EndpointSlice
  metadata:
    creationTimestamp: "2026-12-25T15:02:25Z"
    generateName: web-
    generation: 3
    labels:
      app: web
      endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
      kubernetes.io/service-name: web
    name: web-g5t5d
    namespace: shop
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: web
      uid: c5620991-3503-4f2a-ac04-f165bd5259fc
    resourceVersion: "370"
    uid: 42282fe8-5ca8-47ec-b185-c1c5fc1b099c
  ports:
  - name: ""
    port: 80
    protocol: TCP
- apiVersion: v1
  kind: Endpoints
  metadata:
    creationTimestamp: "2026-12-25T15:02:25Z"
    labels:
      app: web
      endpoints.kubernetes.io/managed-by: endpoint-controller
    name: web
    namespace: shop
    resourceVersion: "371"
    uid: 883f1fe8-d7a9-42f2-a342-94ef79bcd572
  subsets:
  - addresses:
    - ip: 10.244.0.6
      nodeName: worker-2
      targetRef:
        kind: Pod
        name: web-56f8bf5dcc-dn7pc
        namespace: shop
        uid: 05036474-5d4c-499c-90ae-8a8e7ffbbd6c
    - ip: 10.244.0.7
      nodeName: worker-3
      targetRef:
        kind: Pod
        name: web-56f8bf5dcc-qc5h5
        namespace: shop
        uid: 85c8aabf-af53-45f0-8d47-2f68c8fabe31
    ports:
    - port: 80
      protocol: TCP
kind: List
metadata:
  resourceVersion: ""
