# For each lesson, the edit that its `try` suggests and what must then hold. tests/operators.rs has those of the operators.
# `expect` goes by the number of the step, counted on through the variants. `tells` is a part of the transcript.
# The unedited lesson must fail these, unless `same` says that the point is that nothing changes.
# A step that the edit makes fail needs an `exit` here, and the `try` must say in both languages that it fails.
deployment-create:
  edit:
    - replace: "      replicas: 1"
      with: "      replicas: 2"
  expect:
    1:
      - get: pods --field-selector status.phase=Pending
        count: 1
      - get: pods
        count: 2
deployment-experiment:
  edit:
    - replace: --replicas=3
      with: --replicas=1
  expect:
    2:
      - get: pods
        count: 1
replicaset-labels:
  edit:
    - replace: kubectl label pods -l app=debug app=web --overwrite
      with: kubectl run mine --image=nginx --labels=app=web
  expect:
    3:
      - output: pod/mine created
      - get: pod mine
        count: 0
deployment-status:
  edit:
    - replace: "      minReadySeconds: 15"
      with: "      minReadySeconds: 0"
  expect:
    1:
      - get: deployment web -o jsonpath={.status.availableReplicas}
        equals: "1"
apply-replicas:
  edit:
    - replace: "apply -f no-replicas.yaml\n    narration:\n      en: \"The same"
      with: "apply -f web.yaml\n    narration:\n      en: \"The same"
  expect:
    4:
      - get: deployment web -o jsonpath={.spec.replicas}
        equals: "2"
deployment-rolling-update:
  edit:
    - replace: "maxSurge: 25%"
      with: "maxSurge: 100%"
  expect:
    2:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: nginx:1.28 nginx:1.28 nginx:1.28
  tells: will create one, for 3 Pods
rollout-compare:
  edit:
    - replace: app=nginx:1.28
      with: app=nginx:broken
  expect:
    2:
      - get: deployment web -o jsonpath={.status.availableReplicas}
        equals: "2"
    4:
      - get: deployment web -o jsonpath={.status.availableReplicas}
        equals: ""
deployment-rollback:
  edit:
    - replace: "      revisionHistoryLimit: 10"
      with: "      revisionHistoryLimit: 0"
  expect:
    2:
      - get: replicasets
        count: 1
    3:
      - exit: 1
deployment-slow-stop:
  edit:
    - replace: "      terminationGracePeriodSeconds: 30"
      with: "      terminationGracePeriodSeconds: 1"
  expect:
    3:
      - get: pods
        count: 2
cascade-background:
  edit:
    - replace: kubectl delete deployment web
      with: kubectl delete replicasets --all
  expect:
    2:
      - get: deployments,replicasets,pods
        count: 4
  tells: The garbage collector deletes Pod
cascade-foreground:
  edit:
    - replace: "blockOwnerDeletion: false"
      with: "blockOwnerDeletion: true"
  expect:
    4:
      - get: configmap parent
        count: 1
    5:
      - get: configmap parent
        count: 0
cascade-orphan:
  edit:
    - replace: "apply -f web.yaml\n    narration:\n      en: >-\n        Create"
      with: "delete replicasets --all --cascade=orphan\n    narration:\n      en: >-\n        Create"
  expect:
    3:
      - get: pods
        count: 2
      - get: pods -o jsonpath={..ownerReferences}
        equals: ""
cascade-compare:
  edit:
    - replace: "        metadata:\n"
      with: "        metadata:\n          finalizers: [example.com/hold]\n"
  expect:
    2:
      - get: deployments
        count: 0
    3:
      - get: deployments
        count: 1
    4:
      - get: deployments
        count: 0
owner-missing:
  edit:
    - replace: apply -f stray.yaml
      with: apply -f stray.yaml -n other
  expect:
    4:
      - get: configmap stray -n other
        count: 1
owner-same-name:
  edit:
    - replace: "run: kubectl replace --force"
      with: "run: kubectl replace"
  expect:
    4:
      - get: replicasets
        count: 2
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: nginx:1.28
owner-several:
  edit:
    - replace: delete configmap blue
      with: delete configmap blue --cascade=orphan
  expect:
    4:
      - get: configmap shared
        count: 1
      - get: configmap shared -o jsonpath={..ownerReferences}
        equals: ""
owner-cluster-scoped:
  edit:
    - replace: "        - apiVersion: v1\n          kind: ConfigMap\n          name: local\n          uid: $(kubectl get configmap local -o jsonpath='{.metadata.uid}')\n"
      with: "        - apiVersion: scheduling.k8s.io/v1\n          kind: PriorityClass\n          name: gold\n          uid: $(kubectl get priorityclass gold -o jsonpath='{.metadata.uid}')\n"
  expect:
    3:
      - get: configmap/settings priorityclass/silver
        count: 0
service-endpoints:
  edit:
    - replace: "      selector:\n"
      with: "      publishNotReadyAddresses: true\n      selector:\n"
  expect:
    3:
      - get: endpointslices -o jsonpath={..ready}
        equals: true true
volume-binding:
  edit:
    - replace: "claimName: data"
      with: "claimName: date"
  expect:
    2:
      - get: pod/db pvc/data -o jsonpath={..phase}
        equals: Pending Pending
volume-retain:
  edit:
    - replace: "storage: 1Gi"
      with: "storage: 20Gi"
  expect:
    2:
      - get: pv/disk pvc/data -o jsonpath={..phase}
        equals: Available Pending
statefulset-create:
  edit:
    - replace: "image: mysql:8.0"
      with: "image: mysql:broken"
  expect:
    2:
      - get: pods -o jsonpath={.items[*].metadata.name}
        equals: mysql-0
statefulset-identity:
  edit:
    - replace: "serviceName: mysql"
      with: "serviceName: other"
  expect:
    2:
      - get: endpointslices -o jsonpath={..hostname}
        equals: ""
      - get: endpointslices -o jsonpath={..ready}
        equals: true true
statefulset-scale-down:
  edit:
    - replace: "whenScaled: Retain"
      with: "whenScaled: Delete"
  expect:
    2:
      - get: pvc -o jsonpath={.items[*].metadata.name}
        equals: data-mysql-0
statefulset-update:
  edit:
    - replace: "      partition: 0"
      with: "      partition: 2"
  expect:
    2:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: mysql:8.0 mysql:8.0 mysql:8.4
statefulset-rollback:
  edit:
    - replace: "run: kubectl rollout undo statefulset/mysql"
      with: "run: kubectl set image statefulset/mysql mysql=mysql:8.0"
  expect:
    3:
      - get: controllerrevisions --sort-by=.revision -o jsonpath={.items[*].revision}
        equals: 2 3
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: mysql:8.0
  same: true
statefulset-on-delete:
  edit:
    - replace: "type: OnDelete"
      with: "type: RollingUpdate"
  expect:
    2:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: mysql:8.4 mysql:8.4 mysql:8.4
workload-compare:
  edit:
    - replace: "podManagementPolicy: OrderedReady"
      with: "podManagementPolicy: Parallel"
  expect:
    5:
      - get: pods -o jsonpath={.items[*].metadata.name}
        equals: web-0 web-1
  tells: creates Pod web-0, owned by StatefulSet web. (And 1 more
job-completions:
  edit:
    - replace: "      parallelism: 2"
      with: "      parallelism: 5"
  expect:
    1:
      - get: pods
        count: 3
  tells: should have 3 running and has 0
job-backoff:
  edit:
    - replace: "      backoffLimit: 2"
      with: "      backoffLimit: 0"
  expect:
    2:
      - get: pods
        count: 1
      - output: condition met
cronjob-overlap:
  edit:
    - replace: "concurrencyPolicy: Forbid"
      with: "concurrencyPolicy: Allow"
  expect:
    3:
      - get: jobs
        count: 3
hpa-load:
  edit:
    - replace: deployment/web 300m
      with: deployment/web 2000m
  expect:
    4:
      - get: pods
        count: 6
daemonset-nodes:
  edit:
    - replace: "steps:\n"
      with: "steps:\n  - run: kubectl cordon worker-3\n"
  expect:
    3:
      - get: pods --sort-by=.spec.nodeName -o jsonpath={.items[*].spec.nodeName}
        equals: worker-1 worker-2 worker-3
    1:
      - get: node worker-3 -o jsonpath={.spec.unschedulable}
        equals: "true"
node-drain:
  edit:
    - replace: kubectl drain worker-1
      with: kubectl drain worker-1 worker-2
  expect:
    2:
      - get: pods -o jsonpath={..phase}
        equals: Pending Pending
node-lost:
  edit:
    - replace: "      tolerationSeconds: 40"
      with: "      tolerationSeconds: 300"
  expect:
    5:
      - get: pods --sort-by=.spec.nodeName -o jsonpath={.items[*].spec.nodeName}
        equals: worker-1 worker-2
      - get: deployment web -o jsonpath={.status.readyReplicas}
        equals: "2"
leader-election:
  edit:
    - replace: sim stop controller-manager
      with: sim stop controller-manager-2
  expect:
    4:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: nginx:1.28
      - get: lease kube-controller-manager -n kube-system -o jsonpath={.spec.leaseTransitions}
        equals: "0"
stuck-image:
  edit:
    - replace: "      maxUnavailable: 0"
      with: "      maxUnavailable: 100%"
  expect:
    2:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: nginx:1.288 nginx:1.288
stuck-no-room:
  edit:
    - replace: "nvidia.com/gpu: \"1\""
      with: "nvidia.com/gpu: \"2\""
  expect:
    2:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: vllm/vllm-openai:v0.28.0
stuck-quota:
  edit:
    - replace: quota team --hard=pods=2
      with: quota team --hard=requests.cpu=8
  expect:
    2:
      - get: pods
        count: 0
    4:
      - exit: 1
stuck-statefulset:
  edit:
    - replace: "podManagementPolicy: OrderedReady"
      with: "podManagementPolicy: Parallel"
  expect:
    3:
      - get: pods -o jsonpath={.items[*].spec.containers[0].image}
        equals: mysql:8.0 mysql:8.0
stuck-finalizer:
  edit:
    - replace: web --cascade=foreground
      with: web --cascade=background
  expect:
    2:
      - get: deployments,replicasets
        count: 0
      - get: pods
        count: 1
stuck-claim:
  edit:
    - replace: "      containers:\n"
      with: "      restartPolicy: Never\n      containers:\n"
  expect:
    2:
      - get: pod db -o jsonpath={.status.phase}
        equals: Succeeded
      - get: pvc
        count: 1
stuck-namespace:
  edit:
    - replace: "      finalizers:\n        - example.com/archive\n"
      with: ""
  expect:
    3:
      - get: namespace shop
        count: 0
    4:
      - exit: 1
      - output: NotFound
    5:
      - exit: 1
      - output: NotFound
stuck-drain:
  edit:
    - replace: "      minAvailable: 2"
      with: "      minAvailable: 100%"
  expect:
    5:
      - exit: 1
      - output: disruption budget
stuck-node:
  edit:
    - replace: "kind: StatefulSet"
      with: "kind: Deployment"
    - replace: "      serviceName: mysql\n"
      with: ""
  expect:
    3:
      - get: pods --sort-by=.spec.nodeName -o jsonpath={.items[*].spec.nodeName}
        equals: worker-1 worker-2
pod-readiness:
  edit:
    - replace: "readinessProbe:\n"
      with: "livenessProbe:\n"
  expect:
    2:
      - output: successfully rolled out
      - get: events --field-selector reason=Killing -o jsonpath={.items[0].lastTimestamp}
        equals: "2026-01-01T00:00:03Z"
pod-liveness:
  edit:
    - replace: "failureThreshold: 12"
      with: "failureThreshold: 3"
  expect:
    3:
      - exit: 1
  tells: has failed 3 of 3 startup probes
pod-crash-loop:
  edit:
    - replace: "    exit: 1"
      with: "    exit: 0"
  expect:
    2:
      - output: CrashLoopBackOff
  tells: has ended with status 0
pod-out-of-memory:
  edit:
    - replace: "    exit: OOMKilled"
      with: "    exit: 137"
  expect:
    3:
      - output: Error 137
pod-init-containers:
  edit:
    - replace: "    runsFor: 10"
      with: "    runsFor: 10\n    exit: 1"
  expect:
    2:
      - exit: 1
      - get: pod web -o jsonpath={.status.phase}
        equals: Pending
pod-missing-config:
  edit:
    - replace: "key: host"
      with: "key: host\n                  optional: true"
  expect:
    1:
      - output: Running
pod-shutdown:
  edit:
    - replace: "    terminationGracePeriodSeconds: 30"
      with: "    terminationGracePeriodSeconds: 10"
  expect:
    2:
      - get: pods
        count: 0
  tells: has not stopped within its 10 seconds
first-pod:
  edit:
    - replace: "name: hello"
      with: "name: mine"
  expect:
    1:
      - get: pod mine
        count: 1
first-node:
  edit:
    - replace: "    cpu: 100"
      with: "    cpu: 2"
  expect:
    2:
      - get: pods --field-selector status.phase=Running
        count: 2
first-labels:
  edit:
    - replace: kubectl delete pods -l app=web
      with: kubectl delete pods -l app=db
  expect:
    4:
      - get: pods -l app=web
        count: 1
first-service:
  edit:
    - replace: "      selector:\n        app: web"
      with: "      selector:\n        app: shop"
  expect:
    3:
      - get: endpointslices -l kubernetes.io/service-name=web -o jsonpath='{.items[*].endpoints[?(@.conditions.ready==true)].conditions.ready}'
        equals: ""
first-config:
  edit:
    - replace: "                name: settings"
      with: "                name: setings"
  expect:
    2:
      - get: pod web -o jsonpath={.status.containerStatuses[0].state.waiting.reason}
        equals: CreateContainerConfigError
first-controller:
  edit:
    - replace: "      replicas: 1"
      with: "      replicas: 3"
  expect:
    3:
      - get: pods
        count: 3
rollout-traffic:
  edit:
    - replace: "          maxUnavailable: 0"
      with: "          maxUnavailable: 1"
  expect:
    2:
      - get: deployment web -o jsonpath={.spec.strategy.rollingUpdate.maxUnavailable}
        equals: "1"
repair-image:
  edit:
    - replace: app=shop:2.O
      with: app=shop:2.0
  expect:
    2:
      - get: pods
        count: 2
repair-service:
  edit:
    - replace: "        app: api-server"
      with: "        app: api"
  expect:
    2:
      - get: endpointslices -l kubernetes.io/service-name=api -o jsonpath='{.items[*].endpoints[?(@.conditions.ready==true)].conditions.ready}'
        equals: true true
repair-placement:
  edit:
    - replace: kubectl cordon worker-2
      with: kubectl cordon worker-1
  expect:
    2:
      - get: pods --field-selector status.phase=Running
        count: 2
repair-config:
  edit:
    - replace: configmap database --from-literal=uri
      with: configmap database --from-literal=url
  expect:
    2:
      - get: pods --field-selector status.phase=Running
        count: 1
repair-deletion:
  edit:
    - replace: "      finalizers:\n        - example.com/archive\n"
      with: ""
  expect:
    3:
      - get: deployments
        count: 0
