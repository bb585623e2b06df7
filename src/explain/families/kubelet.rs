//! The kubelet's decisions.

use super::{Words, words};
use crate::base::Language;
use crate::explain::tr;
use crate::trace::{Hook, KubeletWhy, Probe};

pub fn probe_name(l: Language, probe: Probe) -> &'static str {
    match probe {
        _ if l == Language::English => probe.name(),
        Probe::Startup => "启动",
        Probe::Readiness => "就绪",
        Probe::Liveness => "存活",
    }
}

pub fn kubelet(l: Language, who: &str, name: &str, why: &KubeletWhy) -> Words {
    match why {
        KubeletWhy::Rejected { reason } => words!(
            l,
            "does not fit: {reason}",
            "放不下：{reason}",
            "{name} has bypassed the scheduler and does not fit its node ({reason}), so {who} fails it.",
            "{name} 绕过了调度器，却不适合这个节点（{reason}），{who}让它失败。"
        ),
        KubeletWhy::Lacks { object, key: None } => words!(
            l,
            "no {object}",
            "缺少 {object}",
            "{name} needs {object}, which does not exist, so {who} waits and tries again.",
            "{name} 需要 {object}，但它不存在，{who}稍后重试。"
        ),
        KubeletWhy::Lacks {
            object,
            key: Some(key),
        } => words!(
            l,
            "no key {key}",
            "缺少键 {key}",
            "{name} needs the key {key}, which {object} lacks, so {who} waits and tries again.",
            "{name} 需要键 {key}，但 {object} 里没有，{who}稍后重试。"
        ),
        KubeletWhy::Unbound { claim } => words!(
            l,
            "claim not bound",
            "PVC 未绑定",
            "{name} mounts {claim}, which is not bound, so {who} waits and tries again.",
            "{name} 要挂载 {claim}，但它还没有绑定，{who}稍后重试。"
        ),
        KubeletWhy::Pulls { image, seconds } => words!(
            l,
            "pull takes {seconds} s",
            "拉取需 {seconds} 秒",
            "{who} pulls {image} for {name}, which takes {seconds} seconds.",
            "{who}为 {name} 拉取 {image}，需要 {seconds} 秒。"
        ),
        KubeletWhy::PullFailed { image, seconds } => words!(
            l,
            "pull failed: wait {seconds} s",
            "拉取失败：等 {seconds} 秒",
            "{who} cannot pull {image} for {name}, and waits at least {seconds} seconds before it tries again.",
            "{who}无法为 {name} 拉取 {image}，至少等 {seconds} 秒再试。"
        ),
        KubeletWhy::ImageRefused { image, reason } => words!(
            l,
            "{reason}",
            "{reason}",
            "{who} cannot even try to pull {image} for {name} ({reason}).",
            "{who}根本无法尝试为 {name} 拉取 {image}（{reason}）。"
        ),
        KubeletWhy::NextInLine {
            container,
            done,
            total,
        } if done < total => {
            let number = done + 1;
            words!(
                l,
                "init {number} of {total}: {container}",
                "初始化 {number}/{total}：{container}",
                "{who} starts {container}, init container {number} of {total} in {name}.",
                "{who}启动 {container}，这是 {name} 的第 {number} 个 Init 容器，共 {total} 个。"
            )
        }
        KubeletWhy::NextInLine { container, .. } => words!(
            l,
            "initialized: start {container}",
            "初始化完成：启动 {container}",
            "The init containers of {name} are out of the way, so {who} starts {container}.",
            "{name} 的 Init 容器都已就位，{who}启动 {container}。"
        ),
        KubeletWhy::HookSleeps {
            container,
            hook: Hook::PostStart,
            seconds,
        } => words!(
            l,
            "postStart: {seconds} s",
            "postStart：{seconds} 秒",
            "{who} waits {seconds} seconds for the postStart hook of {container} in {name}.",
            "{who}等待 {name} 中 {container} 的 postStart 钩子，共 {seconds} 秒。"
        ),
        KubeletWhy::HookSleeps {
            container,
            hook: Hook::PreStop,
            seconds,
        } => words!(
            l,
            "preStop: {seconds} s",
            "preStop：{seconds} 秒",
            "{who} runs the preStop hook of {container} in {name} for {seconds} seconds, and only then sends the signal.",
            "{who}先执行 {name} 中 {container} 的 preStop 钩子 {seconds} 秒，之后才发送信号。"
        ),
        KubeletWhy::HookFailed { container, hook } => {
            let hook = hook.field();
            words!(
                l,
                "{hook} failed",
                "{hook} 失败",
                "The {hook} hook of {container} in {name} has failed, so {who} stops the container.",
                "{name} 中 {container} 的 {hook} 钩子失败，{who}停止该容器。"
            )
        }
        KubeletWhy::ProbePassed {
            container,
            probe,
            seconds,
        } => {
            let probe = probe_name(l, *probe);
            words!(
                l,
                "{probe} passes at {seconds} s",
                "第 {seconds} 秒{probe}探针通过",
                "{container} in {name} passes its {probe} probe, {seconds} seconds after its start.",
                "{name} 中的 {container} 在启动 {seconds} 秒后通过了{probe}探针。"
            )
        }
        KubeletWhy::ProbeFailed {
            container,
            probe,
            failures,
        } => {
            let deed = match probe {
                Probe::Readiness => tr!(
                    l,
                    "counts it as not ready, and lets it run",
                    "将它视为未就绪，但不停止它"
                ),
                _ => tr!(l, "kills it", "杀掉它"),
            };
            let probe = probe_name(l, *probe);
            words!(
                l,
                "{probe}: {failures} of {failures} probes failed",
                "{probe}探针 {failures}/{failures} 次失败",
                "{container} in {name} has failed {failures} of {failures} {probe} probes, so {who} {deed}.",
                "{name} 中 {container} 的{probe}探针连续失败 {failures} 次，达到阈值，{who}{deed}。"
            )
        }
        KubeletWhy::Exited {
            container,
            code,
            policy,
        } => words!(
            l,
            "exit {code}: restart",
            "退出码 {code}：重启",
            "{container} in {name} has ended with status {code}, and the restart policy is {policy}, so {who} starts it again.",
            "{name} 中的 {container} 以退出码 {code} 结束，重启策略是 {policy}，{who}再次启动它。"
        ),
        KubeletWhy::OutOfMemory { container, limit } if limit.is_empty() => words!(
            l,
            "out of memory",
            "内存不足",
            "The node has run out of memory, and the kernel has killed {container} in {name}.",
            "节点内存耗尽，内核杀掉了 {name} 中的 {container}。"
        ),
        KubeletWhy::OutOfMemory { container, limit } => words!(
            l,
            "over its limit of {limit}",
            "超出 {limit} 上限",
            "{container} in {name} has outgrown its memory limit of {limit}, and the kernel has killed it.",
            "{name} 中的 {container} 超出了 {limit} 的内存上限，被内核杀掉。"
        ),
        KubeletWhy::BackOff {
            container,
            seconds,
            restarts,
        } => words!(
            l,
            "back off {seconds} s",
            "退避 {seconds} 秒",
            "{container} in {name} has ended again, after restart number {restarts}, so {who} waits at least {seconds} seconds.",
            "{name} 中的 {container} 在第 {restarts} 次重启后又退出了，{who}至少等待 {seconds} 秒。"
        ),
        KubeletWhy::NewImage { container, image } => words!(
            l,
            "new image: restart {container}",
            "镜像已变：重启 {container}",
            "{container} in {name} now has the image {image}, so {who} restarts it in place.",
            "{name} 中 {container} 的镜像改成了 {image}，{who}原地重启它。"
        ),
        KubeletWhy::Overdue { seconds } => words!(
            l,
            "past its {seconds} s",
            "已超过 {seconds} 秒",
            "{name} has been on its node for its activeDeadlineSeconds of {seconds}, so {who} stops it.",
            "{name} 在节点上已满 activeDeadlineSeconds 规定的 {seconds} 秒，{who}停止它。"
        ),
        KubeletWhy::SidecarsLast => words!(
            l,
            "sidecars stop last",
            "Sidecar 最后停止",
            "{who} stops the other containers of {name} first, and its sidecars only after them.",
            "{who}先停止 {name} 的其他容器，之后才停止 Sidecar。"
        ),
        KubeletWhy::OnlySidecarsLeft { sidecars } => words!(
            l,
            "only sidecars left",
            "只剩 Sidecar",
            "Only sidecars still run in {name} ({sidecars} in all), so {who} stops them.",
            "{name} 中只剩 {sidecars} 个 Sidecar 在运行，{who}停止它们。"
        ),
        KubeletWhy::GraceOver { container, seconds } => words!(
            l,
            "{seconds} s are over: kill",
            "{seconds} 秒已到：强杀",
            "{container} in {name} has not stopped within its {seconds} seconds, so {who} kills it.",
            "{name} 中的 {container} 在 {seconds} 秒内没有停止，{who}强行杀掉它。"
        ),
    }
}
