# Terms that explain themselves in the narration (`spellings`) and at the heads of lanes (`actors`).
- name: {en: Pod, zh-CN: Pod}
  spellings: [Pod]
  lesson: first-pod
  en: "One running copy of an app: one or more containers that share an address and live on one node. A Pod is never moved. It is replaced."
  zh-CN: 应用的一个运行副本：一个或几个容器，共用一个地址，住在同一个节点上。Pod 不会被搬走，只会被替换。
- name: {en: Container, zh-CN: 容器}
  spellings: [container, 容器]
  lesson: first-pod
  en: A program that runs from an image, kept apart from the other programs on its machine.
  zh-CN: 由镜像启动的程序，与同一台机器上的其他程序相互隔离。
- name: {en: Image, zh-CN: 镜像}
  spellings: [image, 镜像]
  lesson: first-pod
  en: A packaged program, named like nginx:1.27. The part after the colon is its tag, which usually says the version.
  zh-CN: 打包好的程序，名称形如 nginx:1.27。冒号后面是标签（tag），通常表示版本。
- name: {en: Node, zh-CN: 节点}
  spellings: [node, Node, 节点]
  lesson: first-node
  en: A machine of the cluster. Pods run on nodes.
  zh-CN: 集群里的一台机器。Pod 运行在节点上。
- name: {en: kubelet, zh-CN: kubelet}
  spellings: [kubelet]
  actors: [kubelet]
  lesson: first-node
  en: The agent on each node. It starts the containers of the Pods that are bound to its node, probes them, and reports how they are.
  zh-CN: 每个节点上的代理。它为分到本节点的 Pod 启动容器、执行探针，并汇报它们的状态。
- name: {en: Scheduler, zh-CN: 调度器}
  spellings: [scheduler, 调度器]
  actors: [scheduler]
  lesson: first-node
  en: Picks a node for each new Pod, and writes the choice down. It starts nothing itself.
  zh-CN: 为每个新 Pod 挑一个节点，并把结果记下来。它自己不启动任何东西。
- name: {en: kubectl, zh-CN: kubectl}
  actors: [kubectl]
  lesson: first-pod
  en: The command line, and here that is you. It only sends requests to the API server.
  zh-CN: 命令行工具，在这里就代表你。它只是向 API Server 发请求。
- name: {en: API server, zh-CN: API Server}
  spellings: [API server, API Server]
  actors: [kube-apiserver]
  lesson: first-pod
  en: The cluster's only door. It checks and stores objects, and tells those who watch when one changes. All the others talk to it, and never to each other.
  zh-CN: 集群唯一的入口。它校验并保存对象，对象变化时通知监听者。其他组件都只和它通信，彼此从不直接对话。
- name: {en: Label, zh-CN: 标签}
  spellings: [label, 标签]
  lesson: first-labels
  en: A key and a value on an object, such as app=web. Labels are how objects find each other.
  zh-CN: 对象上的一对键和值，例如 app=web。对象之间靠标签互相找到。
- name: {en: Selector, zh-CN: 选择器}
  spellings: [selector, 选择器]
  lesson: first-labels
  en: A question about labels, such as app=web. It picks whichever objects match at that moment.
  zh-CN: 针对标签的条件，例如 app=web。它选中的是此刻符合条件的所有对象。
- name: {en: Service, zh-CN: Service}
  spellings: [Service]
  lesson: first-service
  en: One lasting name and address for the Pods that its selector picks. Traffic goes to those that are Ready.
  zh-CN: 为选择器选中的 Pod 提供一个固定的名称和地址。流量只发给其中已就绪的。
- name: {en: EndpointSlice, zh-CN: EndpointSlice}
  spellings: [EndpointSlice, endpoint, 端点]
  lesson: service-endpoints
  en: "The list of a Service's endpoints: the addresses of its Pods, and whether each is ready."
  zh-CN: Service 的端点名单：各个 Pod 的地址，以及它们是否就绪。
- name: {en: ConfigMap, zh-CN: ConfigMap}
  spellings: [ConfigMap]
  lesson: first-config
  en: Settings, stored apart from the image. A Pod reads them as environment variables or as files.
  zh-CN: 与镜像分开保存的配置。Pod 以环境变量或文件的形式读取它。
- name: {en: Secret, zh-CN: Secret}
  spellings: [Secret]
  en: Like a ConfigMap, but for passwords and keys.
  zh-CN: 与 ConfigMap 类似，用来保存密码和密钥。
- name: {en: Controller, zh-CN: 控制器}
  spellings: [controller, 控制器]
  lesson: first-controller
  en: A loop that compares what you asked for with what there is, and makes one change towards it. Then it looks again.
  zh-CN: 一个循环：比较你要的和现有的，朝目标改一步，然后再看一遍。
- name: {en: Reconcile, zh-CN: 协调}
  spellings: [reconcile, 协调]
  lesson: deployment-create
  en: One turn of a controller's loop, for one object.
  zh-CN: 控制器针对一个对象执行的一轮循环。
- name: {en: Watch, zh-CN: 监听}
  spellings: [watch, 监听]
  lesson: deployment-create
  en: An open request on which the API server reports every change. It is how a controller learns that there is work.
  zh-CN: 一个保持打开的请求，API Server 通过它报告每次变化。控制器由此得知有事要做。
- name: {en: Replica, zh-CN: 副本}
  spellings: [replica, 副本]
  lesson: first-controller
  en: One of several identical Pods. The field replicas says how many you want.
  zh-CN: 几个相同 Pod 中的一个。replicas 字段写的是你想要几个。
- name: {en: Pod template, zh-CN: Pod 模板}
  spellings: [Pod template, template, 模板]
  lesson: deployment-rolling-update
  en: The description from which a controller makes its Pods. Changing it starts a rollout.
  zh-CN: 控制器照着它创建 Pod。修改模板会触发一次发布。
- name: {en: Deployment, zh-CN: Deployment}
  spellings: [Deployment]
  lesson: deployment-create
  en: Keeps a number of identical Pods running, and replaces them step by step when their template changes.
  zh-CN: 让一定数量的相同 Pod 保持运行，模板变化时逐步替换它们。
- name: {en: ReplicaSet, zh-CN: ReplicaSet}
  spellings: [ReplicaSet]
  lesson: replicaset-labels
  en: Keeps the count of Pods for one template. A Deployment has one for each version.
  zh-CN: 为一个模板维持 Pod 的数量。Deployment 的每个版本各有一个。
- name: {en: StatefulSet, zh-CN: StatefulSet}
  spellings: [StatefulSet]
  lesson: statefulset-create
  en: "Runs Pods that are not interchangeable: each has a number, a lasting name and its own storage."
  zh-CN: 运行不能互换的 Pod：每个都有序号、固定的名称和自己的存储。
- name: {en: DaemonSet, zh-CN: DaemonSet}
  spellings: [DaemonSet]
  lesson: daemonset-nodes
  en: Runs one Pod on every node that fits.
  zh-CN: 在每个符合条件的节点上运行一个 Pod。
- name: {en: Job, zh-CN: Job}
  spellings: [Job]
  lesson: job-completions
  en: Runs Pods until enough of them have ended well.
  zh-CN: 不断运行 Pod，直到足够多的 Pod 成功结束。
- name: {en: CronJob, zh-CN: CronJob}
  spellings: [CronJob]
  lesson: cronjob-overlap
  en: Creates a Job on a schedule.
  zh-CN: 按时间表创建 Job。
- name: {en: Rollout, zh-CN: 发布}
  spellings: [rollout, 滚动更新]
  lesson: deployment-rolling-update
  en: The replacing of old Pods by those of a new template.
  zh-CN: 用新模板的 Pod 替换旧 Pod 的过程。
- name: {en: Revision, zh-CN: 版本}
  spellings: [revision]
  lesson: deployment-rollback
  en: One version of a Pod template, with a number. In the pictures each has a colour of its own.
  zh-CN: Pod 模板的一个版本，带有编号。图中每个版本各用一种颜色。
- name: {en: maxSurge, zh-CN: maxSurge}
  spellings: [maxSurge]
  lesson: deployment-rolling-update
  en: How many Pods more than replicas there may be during a rollout.
  zh-CN: 发布期间，Pod 最多可以比 replicas 多几个。
- name: {en: maxUnavailable, zh-CN: maxUnavailable}
  spellings: [maxUnavailable]
  lesson: deployment-rolling-update
  en: How many Pods fewer than replicas may be available during a rollout.
  zh-CN: 发布期间，可用的 Pod 最多可以比 replicas 少几个。
- name: {en: Ready, zh-CN: 就绪}
  spellings: [Ready, 就绪]
  lesson: pod-readiness
  en: A Pod is Ready when its containers run and pass their readiness probes. Only then does it get traffic.
  zh-CN: 容器都在运行并通过就绪探针，Pod 才算就绪，才会收到流量。
- name: {en: Pending, zh-CN: Pending}
  spellings: [Pending]
  lesson: first-node
  en: The Pod is stored, but does not run yet. It may be waiting for a node, an image or a volume.
  zh-CN: Pod 已保存，但还没有运行。它可能在等节点、镜像或存储卷。
- name: {en: Terminating, zh-CN: Terminating}
  spellings: [Terminating]
  lesson: pod-shutdown
  en: The object has been deleted but is still there, until its containers stop or its finalizers are removed.
  zh-CN: 对象已被删除但还在，要等容器停止或 finalizer 被移除。
- name: {en: Readiness probe, zh-CN: 就绪探针}
  spellings: [readiness probe, 就绪探针]
  lesson: pod-readiness
  en: A check that the kubelet repeats. While it fails, the Pod gets no traffic, and is left running.
  zh-CN: kubelet 反复执行的检查。失败期间 Pod 收不到流量，但不会被重启。
- name: {en: Liveness probe, zh-CN: 存活探针}
  spellings: [liveness probe, 存活探针]
  lesson: pod-liveness
  en: A check that the kubelet repeats. If it fails often enough, the container is restarted.
  zh-CN: kubelet 反复执行的检查。连续失败到一定次数，容器就会被重启。
- name: {en: Startup probe, zh-CN: 启动探针}
  spellings: [startup probe, 启动探针]
  lesson: pod-liveness
  en: Holds the other probes back until a slow app has started.
  zh-CN: 在启动慢的应用起来之前，先挡住其他探针。
- name: {en: Init container, zh-CN: Init 容器}
  spellings: [init container, init 容器, Init 容器]
  lesson: pod-init-containers
  en: A container that must end well before the app starts.
  zh-CN: 必须先成功结束、应用才能启动的容器。
- name: {en: Grace period, zh-CN: 宽限期}
  spellings: [grace period, 宽限期]
  lesson: pod-shutdown
  en: The time that a deleted Pod has to stop by itself, before it is killed.
  zh-CN: 被删除的 Pod 可以自行停止的时间，过后就会被强制结束。
- name: {en: Owner, zh-CN: 所有者}
  spellings: [owner, dependent, 所有者, 附属对象]
  lesson: cascade-background
  en: An object that another one, its dependent, names in its ownerReferences. A dependent is deleted once its owners are gone.
  zh-CN: 被另一个对象（附属对象）写在 ownerReferences 里的对象。所有者都消失后，附属对象会被删除。
- name: {en: Finalizer, zh-CN: Finalizer}
  spellings: [finalizer]
  lesson: stuck-finalizer
  en: A mark that keeps a deleted object until someone has cleaned up and removed the mark.
  zh-CN: 一个标记：对象被删除后仍然保留，直到有人做完清理并去掉这个标记。
- name: {en: UID, zh-CN: UID}
  spellings: [UID]
  lesson: owner-same-name
  en: The identity of one object. A new object with the same name has another.
  zh-CN: 一个对象的唯一身份。同名的新对象会有另一个 UID。
- name: {en: Namespace, zh-CN: 命名空间}
  spellings: [namespace, 命名空间]
  lesson: stuck-namespace
  en: A folder for objects. Names need to be unique only within one.
  zh-CN: 存放对象的分区。名称只需在同一个命名空间里唯一。
- name: {en: Claim (PVC), zh-CN: PVC}
  spellings: [claim, PVC]
  lesson: volume-binding
  en: A request for storage. It is bound to a volume, and outlives the Pods that use it.
  zh-CN: 对存储的申请。它绑定到一个卷，比使用它的 Pod 活得久。
- name: {en: Volume (PV), zh-CN: PV}
  spellings: [volume, PV]
  lesson: volume-retain
  en: A piece of storage, such as a disk.
  zh-CN: 一块存储，例如一块磁盘。
- name: {en: Taint, zh-CN: 污点}
  spellings: [taint, 污点]
  lesson: node-lost
  en: A mark on a node that keeps away, or drives off, the Pods that do not tolerate it.
  zh-CN: 节点上的标记，不能容忍它的 Pod 不会被调度过来，或会被赶走。
- name: {en: Drain, zh-CN: 排空}
  spellings: [drain, 排空]
  lesson: node-drain
  en: Closes a node to new Pods, and evicts those that it has.
  zh-CN: 先禁止新 Pod 进入节点，再驱逐上面已有的 Pod。
- name: {en: Event, zh-CN: Event}
  spellings: [Event]
  en: A short note that a component leaves about an object, for people to read.
  zh-CN: 组件针对某个对象留下的简短记录，供人阅读。
- name: {en: Deployment controller, zh-CN: Deployment 控制器}
  spellings: [Deployment controller, Deployment 控制器]
  actors: [deployment-controller]
  lesson: deployment-create
  en: Makes a ReplicaSet for each version of a Deployment, and sets how many Pods each should have. It never touches a Pod.
  zh-CN: 为 Deployment 的每个版本创建一个 ReplicaSet，并决定各自要几个 Pod。它从不直接操作 Pod。
- name: {en: ReplicaSet controller, zh-CN: ReplicaSet 控制器}
  spellings: [ReplicaSet controller, ReplicaSet 控制器]
  actors: [replicaset-controller, replication-controller]
  lesson: replicaset-labels
  en: Counts the Pods that match a selector, and creates or deletes the difference.
  zh-CN: 数一数符合选择器的 Pod，少了就创建，多了就删除。
- name: {en: StatefulSet controller, zh-CN: StatefulSet 控制器}
  spellings: [StatefulSet controller, StatefulSet 控制器]
  actors: [statefulset-controller]
  lesson: statefulset-create
  en: Creates numbered Pods and their claims from the lowest up, and replaces or removes them from the highest down.
  zh-CN: 按序号从小到大创建 Pod 和它们的 PVC，从大到小替换或删除。
- name: {en: DaemonSet controller, zh-CN: DaemonSet 控制器}
  actors: [daemon-set-controller]
  lesson: daemonset-nodes
  en: Keeps one Pod of each DaemonSet on every node that fits.
  zh-CN: 让每个符合条件的节点上都有 DaemonSet 的一个 Pod。
- name: {en: Job controller, zh-CN: Job 控制器}
  actors: [job-controller, cronjob-controller, ttl-after-finished-controller]
  lesson: job-completions
  en: The Job controller starts Pods and counts how they end. The CronJob controller creates Jobs when they are due, and the TTL controller deletes finished ones.
  zh-CN: Job 控制器启动 Pod 并统计结果。CronJob 控制器到点创建 Job，TTL 控制器删除已结束的 Job。
- name: {en: Autoscaler (HPA), zh-CN: 自动伸缩器（HPA）}
  spellings: [autoscaler, HPA]
  actors: [horizontal-pod-autoscaler]
  lesson: hpa-load
  en: Sets the replicas of a workload from its measured load.
  zh-CN: 根据测得的负载设置工作负载的副本数。
- name: {en: Garbage collector, zh-CN: 垃圾回收器}
  spellings: [garbage collector, collector, 垃圾回收器]
  actors: [garbage-collector]
  lesson: cascade-background
  en: Deletes the objects whose owners are gone.
  zh-CN: 删除所有者已经消失的对象。
- name: {en: Pod collector, zh-CN: Pod 回收器}
  actors: [pod-garbage-collector]
  lesson: stuck-node
  en: Deletes Pods that no kubelet will ever clean up, such as those of a node that is gone.
  zh-CN: 删除再也不会有 kubelet 来清理的 Pod，例如节点已经不存在的那些。
- name: {en: Node controller, zh-CN: 节点控制器}
  actors: [node-controller]
  lesson: node-lost
  en: Notices that a node has fallen silent, and taints it. The taint-eviction controller then deletes the Pods that do not tolerate that.
  zh-CN: 发现节点失联后给它加上污点。污点驱逐控制器随后删除不能容忍的 Pod。
- name: {en: Disruption budget (PDB), zh-CN: 干扰预算（PDB）}
  spellings: [budget, 干扰预算, PDB]
  actors: [disruption-controller]
  lesson: stuck-drain
  en: Says how many Pods of an app must stay during a drain. Its controller keeps count of how many may go.
  zh-CN: 规定排空节点时一个应用至少要留下几个 Pod。它的控制器负责计算还能驱逐几个。
- name: {en: Quota, zh-CN: 配额}
  spellings: [quota, 配额]
  actors: [resourcequota-controller]
  lesson: stuck-quota
  en: A limit on what a namespace may use. Its controller counts the use, and the API server refuses what would exceed it.
  zh-CN: 命名空间的用量上限。它的控制器统计用量，API Server 拒绝会超额的请求。
- name: {en: Namespace controller, zh-CN: Namespace 控制器}
  actors: [namespace-controller]
  lesson: stuck-namespace
  en: Empties a namespace that is being deleted, and then lets it go.
  zh-CN: 清空正在删除的命名空间，然后让它消失。
- name: {en: Namespace set-up, zh-CN: 命名空间的初始化}
  actors: [service-account-controller, root-ca-cert-publisher]
  en: Two small controllers give every namespace the ServiceAccount default and the cluster's root certificate.
  zh-CN: 两个小控制器为每个命名空间准备 default ServiceAccount 和集群的根证书。
- name: {en: EndpointSlice controller, zh-CN: EndpointSlice 控制器}
  spellings: [EndpointSlice controller, EndpointSlice 控制器]
  actors: [endpointslice-controller, endpoint-controller, endpointslicemirroring-controller]
  lesson: service-endpoints
  en: Keeps each Service's list of Pods up to date. The Endpoints controller keeps the older form of that list, and the mirroring controller copies such a list that was written by hand.
  zh-CN: 维护每个 Service 的 Pod 名单。Endpoints 控制器维护旧格式的名单，端点镜像控制器则复制手写的旧格式名单。
- name: {en: Volume binder, zh-CN: PV 控制器}
  actors: [persistent-volume-binder]
  lesson: volume-binding
  en: Pairs each claim with a volume, or asks a provisioner for one.
  zh-CN: 为每个 PVC 配一个卷，没有就请存储制备器创建。
- name: {en: Provisioner, zh-CN: 存储制备器}
  spellings: [provisioner, 制备器]
  actors: [provisioner]
  lesson: volume-binding
  en: The storage driver, which creates a volume for a claim.
  zh-CN: 存储驱动，负责为 PVC 创建卷。
- name: {en: Attach-detach controller, zh-CN: 卷挂接控制器}
  actors: [attachdetach-controller]
  en: Connects a volume to the node whose Pod needs it, and disconnects it afterwards.
  zh-CN: 把卷接到需要它的 Pod 所在的节点上，用完再断开。
- name: {en: Ephemeral-volume controller, zh-CN: 临时卷控制器}
  actors: [ephemeral-volume-controller]
  en: Creates the claim that a Pod describes inside itself, and that goes with it.
  zh-CN: 创建写在 Pod 内部的 PVC，它会随 Pod 一起消失。
- name: {en: Protection controllers, zh-CN: 存储保护控制器}
  actors: [pvc-protection-controller, pv-protection-controller]
  lesson: stuck-claim
  en: Keep a deleted claim or volume, by a finalizer, for as long as it is in use.
  zh-CN: 用 finalizer 留住已被删除但仍在使用的 PVC 或 PV。
- name: {en: Controller manager, zh-CN: Controller manager}
  spellings: [controller manager]
  actors: [controller-manager]
  lesson: leader-election
  en: The process in which the built-in controllers run. Of several, only the elected leader works.
  zh-CN: 运行内置控制器的进程。有多个时，只有选出的领导者在工作。
- name: {en: Operator, zh-CN: Operator}
  spellings: [operator, Operator]
  actors: [operator]
  lesson: operator-name-conflict
  en: A controller that someone has written for a kind of their own.
  zh-CN: 有人为自定义类型编写的控制器。
