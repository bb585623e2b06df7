//! kubereel's own errors, hints and admissions.

use super::actors::subject;
use super::{polish, tr};
use crate::base::Language;
use crate::base::yaml::Mistake;
use crate::trace::{Gap, Limit, Note, Notice, Wanted};

/// With its place first, as compilers write it.
pub fn describe(language: Language, notice: &Notice) -> String {
    let place = notice
        .place
        .as_ref()
        .map(|place| format!("{}:{}:{}: ", place.file, place.at.line, place.at.column));
    place.unwrap_or_default() + &describe_note(language, &notice.note)
}

pub fn describe_note(language: Language, note: &Note) -> String {
    let l = language;
    match note {
        Note::Refused(message) => message.to_string(),
        Note::Syntax(cause) => tr!(
            l,
            "this is not valid YAML: {cause}",
            "这不是有效的 YAML：{cause}"
        ),
        Note::Mistake(mistake) => describe_mistake(l, *mistake),
        Note::DidYouMean(meant) => tr!(l, "did you mean {meant}?", "你是想写 {meant} 吗？"),
        Note::BelongsUnder { field, parent } => {
            tr!(
                l,
                "{field} belongs under {parent}: check its indentation",
                "{field} 应放在 {parent} 之下，请检查缩进"
            )
        }
        Note::QuoteIt(text) => tr!(
            l,
            "quote \"{text}\": without quotes, YAML does not read it as a string",
            "请给 \"{text}\" 加上引号，否则 YAML 不会把它当作字符串"
        ),
        Note::UnquoteIt(text) => tr!(l, "write {text} without quotes", "请去掉 {text} 两边的引号"),
        Note::RepeatedKey(key) => {
            tr!(
                l,
                "{key} is given twice, and the last one wins",
                "{key} 出现了两次，以最后一次为准"
            )
        }
        Note::Successor { kind, api_version } => tr!(
            l,
            "Kubernetes 1.34 serves {kind} as {api_version}",
            "Kubernetes 1.34 中 {kind} 的 apiVersion 是 {api_version}"
        ),
        Note::Kustomization => tr!(
            l,
            "this is a kustomization: use the output of kubectl kustomize",
            "这是 kustomization 文件，请改用 kubectl kustomize 的输出"
        ),
        Note::NotAManifest => tr!(
            l,
            "this is not a manifest: each object needs apiVersion and kind",
            "这不是清单：每个对象都需要 apiVersion 和 kind"
        ),
        Note::NotFromACluster => tr!(
            l,
            "this object has no metadata.uid, so it cannot be part of a snapshot: apply it in a step instead",
            "这个对象没有 metadata.uid，不能放进快照；请改在步骤里 apply 它"
        ),
        Note::Snapshot(loaded) => super::snapshot::describe_loaded(l, loaded),
        Note::Empty => tr!(
            l,
            "there is no object in this file",
            "这个文件里没有任何对象"
        ),
        Note::NotUnicode => tr!(
            l,
            "this is neither UTF-8 nor UTF-16: save the file as UTF-8",
            "文件既不是 UTF-8 也不是 UTF-16，请另存为 UTF-8"
        ),
        Note::Unknown {
            word,
            meant: Some(meant),
            ..
        } => {
            tr!(
                l,
                "\"{word}\" is unknown here: did you mean {meant}?",
                "无法识别“{word}”，你是想写 {meant} 吗？"
            )
        }
        Note::Unknown { word, known, .. } => {
            tr!(
                l,
                "\"{word}\" is unknown here: use one of {known}",
                "无法识别“{word}”，可用的有：{known}"
            )
        }
        Note::Missing(key) => tr!(l, "{key} is missing or empty", "{key} 缺失或为空"),
        Note::KeyGivenTwice(key) => tr!(
            l,
            "{key} is given twice: keep one",
            "{key} 出现了两次，请只保留一个"
        ),
        Note::SecondDocument => tr!(
            l,
            "this file must be one YAML document: in a scenario, put manifests under files",
            "这个文件只能有一个 YAML 文档；在场景里，请把清单放在 files 之下"
        ),
        Note::Expected { key, shape } => {
            describe_shape(l, if key.is_empty() { "YAML" } else { key }, *shape)
        }
        Note::NewerFormat { found, known } => tr!(
            l,
            "this scenario has version {found}, and this kubereel reads up to {known}",
            "场景格式版本是 {found}，而当前 kubereel 最高支持 {known}"
        ),
        Note::UnclosedQuote => tr!(l, "a quote or a $( is never closed", "引号或 $( 没有闭合"),
        Note::UnknownFault => tr!(
            l,
            "sim takes stop or start with node/NAME, controller-manager or an operator's name, ready or unready with pod/NAME, and load with deployment/NAME and an amount of CPU",
            "sim 的用法：stop 或 start 加 node/名称、controller-manager 或 Operator 的名称；ready 或 unready 加 pod/名称；load 加 deployment/名称 和 CPU 用量"
        ),
        Note::NoSuchTarget(target) => tr!(l, "there is no {target}", "{target} 不存在"),
        Note::NotModelled(gap) => describe_gap(l, gap),
        Note::Fight {
            object,
            field,
            writers,
        } => {
            let [one, other] = writers.map(|writer| subject(l, writer));
            polish(&tr!(
                l,
                "{one} and {other} keep undoing each other's writes to {field} of {object}: one of them must give the field up",
                "{one}和{other}不断撤销对方对 {object} 的 {field} 的修改：必须有一方放弃这个字段"
            ))
        }
        Note::WaitsForever => tr!(
            l,
            "nothing in the cluster will end this wait, so the command was interrupted",
            "集群里不会再有变化来结束这次等待，命令已被中断"
        ),
        Note::NeverSettles { seconds } => tr!(
            l,
            "the cluster was still changing when this step ended, after {seconds} seconds: add a sleep step to see more",
            "这一步在 {seconds} 秒后结束时，集群仍在变化；加一个 sleep 步骤可以继续观察"
        ),
        Note::Limit(limit) => describe_limit(l, *limit),
        Note::ExpectationFailed {
            subject,
            expected,
            found,
        } => {
            tr!(
                l,
                "{subject}: expected {expected:?}, found {found:?}",
                "{subject}：预期 {expected:?}，实际 {found:?}"
            )
        }
    }
}

fn describe_mistake(l: Language, mistake: Mistake) -> String {
    match mistake {
        Mistake::Tab => tr!(
            l,
            "this line is indented with a tab, and YAML allows only spaces",
            "这一行用制表符缩进，而 YAML 只允许空格"
        ),
        Mistake::OddSpace(space) => {
            let code = u32::from(space);
            tr!(
                l,
                "this is a non-breaking or invisible space (U+{code:04X}), as web pages have: type a plain one",
                "这里是不换行空格、全角空格或不可见字符（U+{code:04X}），常来自网页，请改为普通空格"
            )
        }
        Mistake::FullWidthColon => tr!(
            l,
            "this is a full-width colon (：): type a plain colon and a space",
            "这里是全角冒号（：），请改为半角冒号加空格"
        ),
        Mistake::CurlyQuote => tr!(
            l,
            "this is a curly quote, as web pages have: type a straight one",
            "这里是弯引号，常来自网页，请改为直引号"
        ),
        Mistake::OddDash(dash) => {
            tr!(
                l,
                "a list item begins with a plain hyphen, not {dash}",
                "列表项应以半角连字符开头，而不是 {dash}"
            )
        }
        Mistake::MarkdownFence => tr!(
            l,
            "this line is a Markdown fence: delete it, and its partner",
            "这一行是 Markdown 代码围栏，请把首尾两行都删掉"
        ),
        Mistake::HelmTemplate => tr!(
            l,
            "this is an unrendered Helm template: use the output of helm template",
            "这是未渲染的 Helm 模板，请改用 helm template 的输出"
        ),
        Mistake::ShellCommand => {
            tr!(
                l,
                "this line is a shell command, not YAML: delete it",
                "这一行是 shell 命令而不是 YAML，请删掉"
            )
        }
        Mistake::MissingSpaceAfterColon => tr!(
            l,
            "YAML needs a space after this colon",
            "YAML 要求冒号后有一个空格"
        ),
        Mistake::ConflictMarker => {
            tr!(
                l,
                "this line marks a merge conflict: resolve it first",
                "这一行是合并冲突标记，请先解决冲突"
            )
        }
    }
}

fn describe_shape(l: Language, key: &str, shape: Wanted) -> String {
    match shape {
        Wanted::Text => tr!(
            l,
            "{key} must be text: quote it, or begin a block with |",
            "{key} 必须是文本：请加引号，或用 | 开始文本块"
        ),
        Wanted::Count => tr!(
            l,
            "{key} must be a whole number, 0 or more",
            "{key} 必须是非负整数"
        ),
        Wanted::Name => tr!(
            l,
            "{key} must be up to 40 lower-case letters, digits and hyphens",
            "{key} 只能由小写字母、数字和连字符组成，最多 40 个"
        ),
        Wanted::CustomKind => {
            tr!(
                l,
                "{key} must name a custom kind, not a built-in one",
                "{key} 必须是自定义类型，不能是内置类型"
            )
        }
        Wanted::TemplateField => {
            tr!(
                l,
                "{key} must be the path of a field in the template",
                "{key} 必须是模板中某个字段的路径"
            )
        }
        Wanted::List => tr!(l, "{key} must be a list", "{key} 必须是列表"),
        Wanted::Map => tr!(
            l,
            "{key} must be a map of keys to values",
            "{key} 必须是键值映射"
        ),
        Wanted::CountOrList => tr!(
            l,
            "{key} must be a number or a list",
            "{key} 必须是数字或列表"
        ),
        Wanted::Expectation => tr!(
            l,
            "{key} must have exit, or output, or get with either count or equals",
            "{key} 必须是 exit、output，或 get 加上 count 或 equals 之一"
        ),
    }
}

fn describe_gap(l: Language, gap: &Gap) -> String {
    match gap {
        Gap::Controller(kind) => tr!(
            l,
            "kubereel has no controller for {kind}: the object is stored, and nothing acts on it",
            "kubereel 没有 {kind} 的控制器：对象会被保存，但不会触发任何动作"
        ),
        Gap::Partial(object) => tr!(
            l,
            "the snapshot lacks some dependents of {object}, so a real cluster would do more about it than is shown here",
            "快照缺少 {object} 的部分附属对象，所以真实集群里发生的事会比这里显示的多"
        ),
        Gap::Enforcement(kind) => {
            tr!(
                l,
                "kubereel stores a {kind} but does not enforce it",
                "kubereel 会保存 {kind}，但不会执行它"
            )
        }
        Gap::Authorization => tr!(
            l,
            "kubereel stores roles and bindings, and allows every request",
            "kubereel 会保存角色和绑定，但允许所有请求"
        ),
        Gap::Field(field) => tr!(
            l,
            "kubereel does not model {field}",
            "kubereel 没有模拟 {field}"
        ),
        Gap::ContainerField(field) => tr!(
            l,
            "no container runs here, so {field} has no effect: the scenario's images key says how a Pod behaves",
            "这里不运行容器，{field} 不起作用；Pod 的表现由场景的 images 决定"
        ),
        Gap::MissingConfiguration(key) => tr!(
            l,
            "{key} does not exist: a real kubelet would not start the Pod without it, but this one does",
            "{key} 不存在：真实的 kubelet 不会启动这个 Pod，这里却会"
        ),
        Gap::Flag(flag) => tr!(
            l,
            "kubereel does not model the flag {flag}",
            "kubereel 没有模拟参数 {flag}"
        ),
        Gap::Command(command) => {
            tr!(
                l,
                "kubereel does not model the command {command}",
                "kubereel 没有模拟命令 {command}"
            )
        }
        Gap::Containers(command) => tr!(
            l,
            "no containers run here, so {command} has nothing to work with",
            "这里不运行容器，无法执行 {command}"
        ),
        Gap::Shell(syntax) => tr!(
            l,
            "a step is kubectl, sleep or sim, and there is no shell for {syntax}",
            "步骤只能是 kubectl、sleep 或 sim，这里没有 shell 来处理 {syntax}"
        ),
        Gap::Preemption => tr!(
            l,
            "kubereel does not model preemption: a real scheduler might evict Pods of lower priority here",
            "kubereel 没有模拟抢占：真实的调度器此时可能驱逐优先级更低的 Pod"
        ),
    }
}

fn describe_limit(l: Language, limit: Limit) -> String {
    match limit {
        Limit::InputBytes(bytes) => {
            let size = bytes >> 20;
            tr!(
                l,
                "the input is over the limit of {size} MiB",
                "输入超过了 {size} MiB 的上限"
            )
        }
        Limit::AliasBytes(bytes) => {
            let size = bytes >> 20;
            tr!(
                l,
                "aliases expand to more than the limit of {size} MiB",
                "别名展开后超过了 {size} MiB 的上限"
            )
        }
        Limit::Nesting(depth) => {
            tr!(
                l,
                "this is nested deeper than the limit of {depth} levels",
                "嵌套超过了 {depth} 层的上限"
            )
        }
        Limit::OutputBytes(bytes) => {
            tr!(
                l,
                "the output is cut off at the limit of {bytes} bytes",
                "输出达到 {bytes} 字节的上限，其余已截断"
            )
        }
        Limit::Managers(count) => {
            tr!(
                l,
                "there can be 1 to {count} controller managers",
                "controller manager 只能有 1 到 {count} 个"
            )
        }
        Limit::Variants(count) => tr!(
            l,
            "there can be 2 to {count} variants",
            "variants 只能有 2 到 {count} 个"
        ),
        Limit::WatchLag(most) => tr!(
            l,
            "a watch can lag by 1 to {most} ms",
            "watch 的延迟只能是 1 到 {most} 毫秒"
        ),
        Limit::Nodes(count) => tr!(
            l,
            "this is over the limit of {count} nodes",
            "超过了 {count} 个节点的上限"
        ),
        Limit::Objects(count) => tr!(
            l,
            "this is over the limit of {count} objects, so the run stops here",
            "超过了 {count} 个对象的上限，运行到此为止"
        ),
        Limit::TraceEntries(count) => tr!(
            l,
            "the run is over the limit of {count} trace entries, and stops here",
            "超过了 {count} 条记录的上限，运行到此为止"
        ),
    }
}
