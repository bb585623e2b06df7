//! What each remedy is for, and what it risks.

use crate::base::Language;
use crate::diagnosis::{Aside, Cure, Remedy};
use crate::explain::tr;
use crate::object::Kind;

impl Remedy {
    pub fn purpose(&self, language: Language) -> String {
        let purpose = words(self.cure)[usize::from(language == Language::Chinese)];
        match self.aside {
            None => purpose.into(),
            Some(Aside::DeletesPod) => tr!(
                language,
                "{purpose} Then delete the Pod, which its controller would not replace.",
                "{purpose}然后删除这个 Pod，因为控制器不会主动替换它。"
            ),
            Some(Aside::LeftAlone(Kind::CLAIM)) => tr!(
                language,
                "{purpose} This cannot be tried here: the snapshot lacks the claim's StorageClass or its volume.",
                "{purpose}这里无法试运行：快照里缺少该 PVC 的 StorageClass 或它的卷。"
            ),
            Some(Aside::LeftAlone(kind)) => tr!(
                language,
                "{purpose} This cannot be tried here: the snapshot lacks objects that the {kind}'s controller needs.",
                "{purpose}这里无法试运行：快照里缺少 {kind} 的控制器所需的对象。"
            ),
            Some(Aside::NeedsNodes) => tr!(
                language,
                "{purpose} This cannot be tried here: the snapshot has no nodes to place the Pod on.",
                "{purpose}这里无法试运行：快照里没有可供调度的节点。"
            ),
        }
    }

    pub fn risk(&self, language: Language) -> String {
        words(self.cure)[2 + usize::from(language == Language::Chinese)].into()
    }
}

/// The purpose in English and Chinese, then the risk in both.
fn words(cure: Cure) -> [&'static str; 4] {
    match cure {
        Cure::RemoveFinalizer => [
            "Take the finalizer off by hand.",
            "手动移除 finalizer。",
            "The clean-up that it stands for never happens, so something outside the cluster may be left behind.",
            "它所代表的清理不会再执行，集群之外可能留下残余资源。",
        ],
        Cure::StopWaiting => [
            "Let the owner go without waiting for its dependents.",
            "让所有者不再等待附属对象，直接消失。",
            "Whatever holds a dependent still holds it, and the owner's name can be used again meanwhile.",
            "卡住的附属对象依然卡着，而所有者的名称在此期间就可以被重新使用。",
        ],
        Cure::FinalizeNamespace => [
            "As a last resort, take the namespace's own finalizers off.",
            "万不得已时，移除 Namespace 自己的 finalizer。",
            "What is left in it stays in etcd, and reappears if the name is used again.",
            "其中残留的对象会留在 etcd 里，再次使用这个名称时又会出现。",
        ],
        Cure::ForceDelete => [
            "Remove the Pod without waiting for its kubelet.",
            "不等 kubelet 确认，直接移除 Pod。",
            "Its containers may still run. A StatefulSet can then have two Pods with one identity, writing to one volume.",
            "它的容器可能还在运行。StatefulSet 可能因此出现两个同一身份的 Pod，同时写一个卷。",
        ],
        Cure::DeleteUsers => [
            "Delete the Pods that use the claim.",
            "删除使用该 PVC 的 Pod。",
            "The claim then goes, and under the Delete policy its data too. A replacement Pod finds no claim, or an empty one.",
            "PVC 随即消失，回收策略为 Delete 时数据也一并删除。接替的 Pod 要么找不到 PVC，要么得到一个空的。",
        ],
        Cure::DeleteClaim => [
            "Delete the claim that is bound to it.",
            "删除与它绑定的 PVC。",
            "The claim and the volume both go once no Pod uses them, and the data may go with them.",
            "没有 Pod 使用后，PVC 和卷都会消失，数据也可能随之丢失。",
        ],
        Cure::Inspect => [
            "Look closer, on a real cluster.",
            "在真实集群上进一步查看。",
            "None. It only reads.",
            "没有，这是只读操作。",
        ],
        Cure::StartProcess => [
            "Start it again.",
            "重新启动它。",
            "It acts at once on everything that changed while it was away.",
            "它会立即处理停止期间积压的所有变化。",
        ],
        Cure::StartNode => [
            "Bring the node back.",
            "恢复节点。",
            "None, if the machine is sound.",
            "只要机器本身没问题，就没有风险。",
        ],
        Cure::OutOfService => [
            "Declare the node switched off, so that its Pods are removed.",
            "声明节点已关机，让上面的 Pod 被清除。",
            "If the machine in fact still runs, a Pod and its replacement may both write to one volume.",
            "如果机器其实还在运行，旧 Pod 和接替者可能同时写一个卷。",
        ],
        Cure::PassProbe => [
            "Let it be ready again.",
            "让它恢复就绪。",
            "It gets traffic again.",
            "它会重新接收流量。",
        ],
        Cure::Undo => [
            "Go back to the earlier template.",
            "回滚到之前的模板。",
            "Every change in the new template is lost, and the next apply brings the fault back unless the manifest is mended.",
            "新模板里的所有改动都会撤销；如果不修正清单，下次 apply 会再次引入问题。",
        ],
        Cure::UndoAndDelete => [
            "Go back to the earlier template, and delete the broken Pod, which the StatefulSet would wait for.",
            "回滚到之前的模板，并删除坏掉的 Pod，否则 StatefulSet 会一直等它。",
            "Every change in the new template is lost. The Pod's claims stay.",
            "新模板里的所有改动都会撤销。Pod 的 PVC 会保留。",
        ],
        Cure::ReplacePod => [
            "Delete the Pod, so that it comes back with the present template.",
            "删除这个 Pod，让它按当前模板重建。",
            "Little. It serves nothing now, and its claims stay.",
            "很小。它现在本就不提供服务，PVC 也会保留。",
        ],
        Cure::SetImage => [
            "Set an image that exists, in place of IMAGE.",
            "把 IMAGE 换成一个确实存在的镜像。",
            "It does not help if the image is right and the registry's credentials are wrong.",
            "如果镜像没错，而是仓库凭据有误，这样做没有用。",
        ],
        Cure::Withdraw => [
            "Delete it, in order to create it again mended.",
            "先删除它，修正之后再重新创建。",
            "Nothing creates it again by itself, and its logs and status are lost.",
            "它不会自动重建，日志和状态也会丢失。",
        ],
        Cure::Resume => [
            "Resume it.",
            "恢复运行。",
            "Someone paused it on purpose, and everything that was changed since then takes effect.",
            "它是被人有意暂停的，暂停期间的所有改动都会生效。",
        ],
        Cure::LowerPartition => [
            "Lower the partition to 0.",
            "把 partition 降到 0。",
            "The canary ends: every remaining Pod restarts with the new template.",
            "金丝雀阶段就此结束：其余 Pod 都会按新模板重启。",
        ],
        Cure::RollByItself => [
            "Switch to RollingUpdate.",
            "改用 RollingUpdate。",
            "The Pods restart one after another, now and at every later change.",
            "Pod 会逐个重启，以后每次改动也都如此。",
        ],
        Cure::AllowParallelism => [
            "Let it run one Pod at a time.",
            "允许它一次运行一个 Pod。",
            "Someone may have set 0 to hold it.",
            "设为 0 可能是有人故意要暂停它。",
        ],
        Cure::RaiseQuota => [
            "Raise the quota, and make the controller try again at once.",
            "提高配额，并让控制器立即重试。",
            "The namespace may take more of the cluster from now on. The annotation does nothing else, and can be removed.",
            "此后这个命名空间可以占用更多集群资源。那条注解没有别的作用，可以删掉。",
        ],
        Cure::StateAmounts => [
            "State requests and limits, in place of AMOUNT.",
            "写明 requests 和 limits，把 AMOUNT 换成具体数值。",
            "A memory limit that is too low gets the container killed.",
            "内存上限设得太低，容器会被杀掉。",
        ],
        Cure::CreateMissing => [
            "Create what is missing.",
            "创建缺少的对象。",
            "If the name is a mistake, this hides it. A new object has none of the rights or data of the one that was meant.",
            "如果其实是名称写错了，这样做会掩盖问题；新对象也没有原本那个对象的权限或数据。",
        ],
        Cure::AllowUnavailable => [
            "Let one old Pod go first, to make room for a new one.",
            "允许先停掉一个旧 Pod，给新 Pod 腾出位置。",
            "One Pod fewer serves during this rollout, and during later ones.",
            "这次和以后的发布期间，提供服务的 Pod 都会少一个。",
        ],
        Cure::ScaleDown => [
            "Ask for only as many Pods as fit.",
            "把副本数降到放得下的数量。",
            "You go without the capacity that was asked for. More nodes would provide it.",
            "原本想要的容量得不到了；要得到它只能增加节点。",
        ],
        Cure::LowerRequests => [
            "Request less, in place of AMOUNT.",
            "降低资源请求，把 AMOUNT 换成具体数值。",
            "Every Pod is replaced, and one that uses more than it requests is throttled or evicted first.",
            "所有 Pod 都会被替换；实际用量超过请求的 Pod 会最先被限流或驱逐。",
        ],
        Cure::Uncordon => [
            "Uncordon the node.",
            "解除节点的封锁。",
            "It may be cordoned for maintenance that is not over.",
            "封锁可能是为了维护，而维护也许还没结束。",
        ],
        Cure::Untaint => [
            "Take the taint off the node.",
            "去掉节点上的污点。",
            "Any Pod may then land there. A toleration in the template would admit only this workload.",
            "此后任何 Pod 都可能落到该节点上。只想放行这个工作负载的话，应在模板里加容忍。",
        ],
        Cure::LabelNode => [
            "Give a node the labels that the Pod asks for.",
            "给一个节点打上 Pod 要求的标签。",
            "The label does not make it true: the node may lack the hardware or be in another zone.",
            "标签不会改变事实：节点可能并没有相应的硬件，或者不在那个可用区。",
        ],
        Cure::Ungate => [
            "Remove the scheduling gates.",
            "移除调度门控。",
            "The Pod starts before whatever set the gates has agreed.",
            "Pod 会在设置门控的一方同意之前就启动。",
        ],
        Cure::ScaleUpAndDrain => [
            "Add a Pod to spare, and drain again.",
            "多加一个富余的 Pod，再排空一次。",
            "It needs room on another node, and stays until you scale back.",
            "其他节点上要有空间；这个 Pod 会一直保留，直到你缩容。",
        ],
        Cure::LoosenBudget => [
            "Loosen the budget, and drain again.",
            "放宽干扰预算，再排空一次。",
            "Fewer Pods serve than the budget's author thought safe, which can cost a quorum.",
            "提供服务的 Pod 会少于预算制定者认为安全的数量，可能因此失去多数派。",
        ],
        Cure::ReuseVolume => [
            "Hand the released volume to this claim.",
            "把已释放的卷交给这个 PVC。",
            "The new user sees all the data of the earlier one.",
            "新的使用者会看到前一个使用者的全部数据。",
        ],
        Cure::CreateVolume => [
            "Create a volume for it by hand.",
            "手动为它创建一个卷。",
            "A hostPath volume is a folder on whichever node runs the Pod. For data that matters, put real storage in its place.",
            "hostPath 卷只是 Pod 所在节点上的一个目录。重要数据请换成真正的存储。",
        ],
        Cure::RaiseMemory => [
            "Raise the memory limit, in place of AMOUNT.",
            "提高内存上限，把 AMOUNT 换成具体数值。",
            "If the app leaks, it only takes longer to be killed.",
            "如果应用有内存泄漏，只是晚一点被杀。",
        ],
        Cure::AllowSlowStart => [
            "If the app is only slow to start, give it a startup probe that allows five minutes or more.",
            "如果应用只是启动慢，给它加一个至少允许五分钟的启动探针。",
            "An app that hangs as it starts is restarted that much later.",
            "启动时就卡死的应用，也要这么久之后才会被重启。",
        ],
        Cure::MendProbePort => [
            "Probe the port that the container declares.",
            "改为探测容器声明的端口。",
            "A declared port is only a claim. The app may listen on another.",
            "声明的端口不一定属实，应用可能监听的是别的端口。",
        ],
        Cure::AddKey => [
            "Add the key, with its value in place of VALUE.",
            "加上这个键，把 VALUE 换成实际的值。",
            "If the Pod misspells the key, this hides it.",
            "如果其实是 Pod 把键名写错了，这样做会掩盖问题。",
        ],
        Cure::MakeSidecar => [
            "Delete it, and create it again with the helper among its initContainers, with restartPolicy: Always.",
            "删除它，把辅助容器移到 initContainers 并设置 restartPolicy: Always，再重新创建。",
            "The work is done once more, and its logs are lost.",
            "任务会再执行一次，日志也会丢失。",
        ],
        Cure::Recreate => [
            "Switch to Recreate, so that the old Pod lets the volume go first.",
            "改用 Recreate，让旧 Pod 先释放卷。",
            "Nothing serves between the two Pods, in this rollout and in later ones.",
            "这次和以后的发布中，新旧 Pod 之间都会有一段服务中断。",
        ],
        Cure::MendSelector => [
            "Select the labels that those Pods have.",
            "改为选择那些 Pod 实际带有的标签。",
            "If they are not the Pods that were meant, they get traffic that is not theirs.",
            "如果它们并不是本来要选的 Pod，就会收到不属于自己的流量。",
        ],
        Cure::MendTargetPort => [
            "Name the port as the Pods do.",
            "改用 Pod 里的端口名称。",
            "That port then gets the Service's traffic.",
            "该端口随即开始接收 Service 的流量。",
        ],
        Cure::ChooseNode => [
            "Ask for the node with a nodeSelector, so that the scheduler sees the Pod.",
            "改用 nodeSelector 指定节点，让 Pod 经过调度器。",
            "The Pod stays Pending if it does not fit there.",
            "如果那个节点放不下，Pod 会一直 Pending。",
        ],
        Cure::Unregister => [
            "If its server is gone for good, delete the APIService.",
            "如果它的服务端已不再使用，就删除这个 APIService。",
            "Whatever uses that API, such as an autoscaler, stays without it.",
            "依赖该 API 的组件（例如自动伸缩器）仍然用不了它。",
        ],
        Cure::RemoveWebhook => [
            "If its server is gone for good, delete the configuration, and make the controller try again.",
            "如果它的服务端已不再使用，就删除这份配置，并让控制器立即重试。",
            "What its webhooks checked or added is checked and added no more.",
            "这些 webhook 原本做的检查和修改都不会再有。",
        ],
        Cure::RelaxSecurity => [
            "Mend the template as the message says, or put a lower level in place of LEVEL.",
            "按提示修正模板，或者把 LEVEL 换成更低的级别。",
            "A lower level holds for every Pod of the namespace.",
            "更低的级别对该命名空间里的所有 Pod 都生效。",
        ],
        Cure::FreeName => [
            "Delete the object that has the name.",
            "删除占用该名称的对象。",
            "Whoever made it may depend on it, or may create it again.",
            "创建它的一方可能还依赖它，也可能再把它建回来。",
        ],
    }
}
