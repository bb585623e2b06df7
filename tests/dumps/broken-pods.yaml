apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:02:34Z"
    generation: 1
    labels:
      run: big
    name: big
    namespace: lab
    resourceVersion: "431"
    uid: 7d7458d7-ebaf-4778-adc5-d00b9ad9cafa
  spec:
    containers:
    - image: a
      imagePullPolicy: Always
      name: big
      resources:
        requests:
          cpu: "20"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-4jg4n
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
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
    - name: kube-api-access-4jg4n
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
      lastTransitionTime: "2026-12-25T15:02:34Z"
      message: '0/3 nodes are available: 3 Insufficient cpu. no new claims to deallocate,
        preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling.'
      observedGeneration: 1
      reason: Unschedulable
      status: "False"
      type: PodScheduled
    phase: Pending
    qosClass: Burstable
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:02:33Z"
    generateName: crash-56db85c7b6-
    generation: 1
    labels:
      app: crash
      pod-template-hash: 56db85c7b6
    name: crash-56db85c7b6-f4pp4
    namespace: lab
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: crash-56db85c7b6
      uid: 65ac6a42-8ed4-4eca-acbf-ba3bc937d27b
    resourceVersion: "429"
    uid: 8c519557-4ab1-4cf8-9dd4-ab7024e87636
  spec:
    containers:
    - image: app:crash
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-tstrd
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: worker-1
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
    - name: kube-api-access-tstrd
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
      lastTransitionTime: "2026-12-25T15:02:33Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:33Z"
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:33Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: app:crash
      imageID: ""
      lastState: {}
      name: app
      ready: false
      restartCount: 0
      state:
        waiting:
          reason: CrashLoopBackOff
    phase: Running
    podIP: 10.244.0.10
    podIPs:
    - ip: 10.244.0.10
    qosClass: BestEffort
    startTime: "2026-12-25T15:02:33Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:02:33Z"
    generateName: crash-56db85c7b6-
    generation: 1
    labels:
      app: crash
      pod-template-hash: 56db85c7b6
    name: crash-56db85c7b6-ls4c5
    namespace: lab
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: crash-56db85c7b6
      uid: 65ac6a42-8ed4-4eca-acbf-ba3bc937d27b
    resourceVersion: "439"
    uid: 5a782781-39e3-4541-ad1c-1c3ff8271129
  spec:
    containers:
    - image: app:crash
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-85hrd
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
    - name: kube-api-access-85hrd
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
      lastTransitionTime: "2026-12-25T15:02:34Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:34Z"
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:33Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: app:crash
      imageID: ""
      lastState: {}
      name: app
      ready: false
      restartCount: 0
      state:
        waiting:
          reason: CrashLoopBackOff
    phase: Running
    podIP: 10.244.0.11
    podIPs:
    - ip: 10.244.0.11
    qosClass: BestEffort
    startTime: "2026-12-25T15:02:34Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:02:37Z"
    generateName: pull-5487966954-
    generation: 1
    labels:
      app: pull
      pod-template-hash: "5487966954"
    name: pull-5487966954-pgtrw
    namespace: lab
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: pull-5487966954
      uid: aecef05d-f206-48f7-9a62-46575aba1007
    resourceVersion: "454"
    uid: 79e72444-6e31-4383-9b04-7b2193cddc2d
  spec:
    containers:
    - image: app:bad
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-584t5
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
    - name: kube-api-access-584t5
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
      lastTransitionTime: "2026-12-25T15:02:38Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:38Z"
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:37Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: app:bad
      imageID: ""
      lastState: {}
      name: app
      ready: false
      restartCount: 0
      state:
        waiting:
          reason: ImagePullBackOff
    phase: Pending
    podIP: 10.244.0.12
    podIPs:
    - ip: 10.244.0.12
    qosClass: BestEffort
    startTime: "2026-12-25T15:02:37Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:02:32Z"
    generateName: pull-86cf5cff6b-
    generation: 1
    labels:
      app: pull
      pod-template-hash: 86cf5cff6b
    name: pull-86cf5cff6b-r24pn
    namespace: lab
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: pull-86cf5cff6b
      uid: c8cbd0dc-2447-4b69-b010-65c6fbbed580
    resourceVersion: "405"
    uid: 8d3fd8e1-5a0a-4845-8ad6-86e9cf145281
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
        name: kube-api-access-vfxxw
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: worker-1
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
    - name: kube-api-access-vfxxw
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
      lastTransitionTime: "2026-12-25T15:02:32Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:32Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:02:32Z"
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
          startedAt: "2026-12-25T15:02:32Z"
    phase: Running
    podIP: 10.244.0.9
    podIPs:
    - ip: 10.244.0.9
    qosClass: BestEffort
    startTime: "2026-12-25T15:02:32Z"
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T15:02:33Z"
    generation: 1
    labels:
      app: crash
    name: crash
    namespace: lab
    resourceVersion: "427"
    uid: 0264f907-5360-42d7-a7f0-425aa200f437
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: crash
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: crash
      spec:
        containers:
        - image: app:crash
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
    conditions:
    - lastTransitionTime: "2026-12-25T15:02:33Z"
      lastUpdateTime: "2026-12-25T15:02:33Z"
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: "False"
      type: Available
    - lastTransitionTime: "2026-12-25T15:02:33Z"
      lastUpdateTime: "2026-12-25T15:02:34Z"
      message: ReplicaSet "crash-56db85c7b6" is progressing.
      reason: ReplicaSetUpdated
      status: "True"
      type: Progressing
    observedGeneration: 1
    replicas: 2
    unavailableReplicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-25T15:02:34Z"
    generation: 3
    labels:
      app: nobody
    name: nobody
    namespace: lab
    resourceVersion: "470"
    uid: 2ddfdfac-160c-46a2-88cf-4ced92304d7a
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: nobody
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: nobody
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
        serviceAccount: ghost
        serviceAccountName: ghost
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T15:02:34Z"
      lastUpdateTime: "2026-12-25T15:02:38Z"
      message: ReplicaSet "nobody-65dd66cccd" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    - lastTransitionTime: "2026-12-25T15:02:39Z"
      lastUpdateTime: "2026-12-25T15:02:39Z"
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: "False"
      type: Available
    - lastTransitionTime: "2026-12-25T15:02:39Z"
      lastUpdateTime: "2026-12-25T15:02:39Z"
      message: 'pods "nobody-65dd66cccd-" is forbidden: error looking up service account
        lab/ghost: serviceaccount "ghost" not found'
      reason: FailedCreate
      status: "True"
      type: ReplicaFailure
    observedGeneration: 3
    unavailableReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-25T15:02:31Z"
    generation: 2
    labels:
      app: pull
    name: pull
    namespace: lab
    resourceVersion: "453"
    uid: e015639c-9dd7-437a-8938-2e54b92ad513
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: pull
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: pull
      spec:
        containers:
        - image: app:bad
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
    availableReplicas: 1
    conditions:
    - lastTransitionTime: "2026-12-25T15:02:32Z"
      lastUpdateTime: "2026-12-25T15:02:32Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-25T15:02:31Z"
      lastUpdateTime: "2026-12-25T15:02:37Z"
      message: ReplicaSet "pull-5487966954" is progressing.
      reason: ReplicaSetUpdated
      status: "True"
      type: Progressing
    observedGeneration: 2
    readyReplicas: 1
    replicas: 2
    unavailableReplicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T15:02:33Z"
    generation: 1
    labels:
      app: crash
      pod-template-hash: 56db85c7b6
    name: crash-56db85c7b6
    namespace: lab
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: crash
      uid: 0264f907-5360-42d7-a7f0-425aa200f437
    resourceVersion: "425"
    uid: 65ac6a42-8ed4-4eca-acbf-ba3bc937d27b
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: crash
        pod-template-hash: 56db85c7b6
    template:
      metadata:
        labels:
          app: crash
          pod-template-hash: 56db85c7b6
      spec:
        containers:
        - image: app:crash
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
    fullyLabeledReplicas: 2
    observedGeneration: 1
    replicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "0"
      deployment.kubernetes.io/max-replicas: "0"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T15:02:34Z"
    generation: 1
    labels:
      app: nobody
      pod-template-hash: 65b959bbcd
    name: nobody-65b959bbcd
    namespace: lab
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: nobody
      uid: 2ddfdfac-160c-46a2-88cf-4ced92304d7a
    resourceVersion: "436"
    uid: df536b7e-facd-4fa6-baf5-f6e3164125c9
  spec:
    replicas: 0
    selector:
      matchLabels:
        app: nobody
        pod-template-hash: 65b959bbcd
    template:
      metadata:
        labels:
          app: nobody
          pod-template-hash: 65b959bbcd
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
    observedGeneration: 1
    replicas: 0
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "1"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-25T15:02:38Z"
    generation: 2
    labels:
      app: nobody
      pod-template-hash: 65dd66cccd
    name: nobody-65dd66cccd
    namespace: lab
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: nobody
      uid: 2ddfdfac-160c-46a2-88cf-4ced92304d7a
    resourceVersion: "468"
    uid: 6a838306-15ee-4fdc-94f2-9aa0fc4a47a3
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: nobody
        pod-template-hash: 65dd66cccd
    template:
      metadata:
        labels:
          app: nobody
          pod-template-hash: 65dd66cccd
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
        serviceAccount: ghost
        serviceAccountName: ghost
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T15:02:39Z"
      message: 'pods "nobody-65dd66cccd-" is forbidden: error looking up service account
        lab/ghost: serviceaccount "ghost" not found'
      reason: FailedCreate
      status: "True"
      type: ReplicaFailure
    observedGeneration: 2
    replicas: 0
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "1"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-25T15:02:37Z"
    generation: 1
    labels:
      app: pull
      pod-template-hash: "5487966954"
    name: pull-5487966954
    namespace: lab
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: pull
      uid: e015639c-9dd7-437a-8938-2e54b92ad513
    resourceVersion: "450"
    uid: aecef05d-f206-48f7-9a62-46575aba1007
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: pull
        pod-template-hash: "5487966954"
    template:
      metadata:
        labels:
          app: pull
          pod-template-hash: "5487966954"
      spec:
        containers:
        - image: app:bad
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
    fullyLabeledReplicas: 1
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "1"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T15:02:31Z"
    generation: 1
    labels:
      app: pull
      pod-template-hash: 86cf5cff6b
    name: pull-86cf5cff6b
    namespace: lab
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: pull
      uid: e015639c-9dd7-437a-8938-2e54b92ad513
    resourceVersion: "406"
    uid: c8cbd0dc-2447-4b69-b010-65c6fbbed580
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: pull
        pod-template-hash: 86cf5cff6b
    template:
      metadata:
        labels:
          app: pull
          pod-template-hash: 86cf5cff6b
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
    availableReplicas: 1
    fullyLabeledReplicas: 1
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
kind: List
metadata:
  resourceVersion: ""
