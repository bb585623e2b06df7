//! kubereel's own errors, hints and admissions.

use super::actors::subject;
use super::limits::describe_limit;
use super::snapshot::{describe_loaded, describe_pasted, describe_unusable};
use super::{polish, tr};
use crate::base::Language;
use crate::base::yaml::Mistake;
use crate::trace::{Aside, Gap, Note, Notice, Wanted};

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
        Note::Brought(fact) => super::brought::describe(l, fact),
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
        Note::Snapshot(loaded) => describe_loaded(l, loaded),
        Note::Pasted(pasted) => describe_pasted(l, pasted),
        Note::Unusable(unusable) => describe_unusable(l, *unusable),
        Note::MissingSeparator => tr!(
            l,
            "another object begins here: put a line with --- above it",
            "从这里开始是另一个对象：请在它上面加一行 ---"
        ),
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
        Note::NoSuchOwner(owner) => tr!(
            l,
            "the owner {owner} does not exist yet, so it has no UID",
            "所有者 {owner} 还不存在，所以没有 UID"
        ),
        Note::UnreadableReel(name) => tr!(
            l,
            "{name} was cut short or changed, or was built by a newer kubereel",
            "{name} 被截断或改动过，或者是由更新版本的 kubereel 生成的"
        ),
        Note::MatchesNothing(name) => tr!(
            l,
            "\"{name}\" matches nothing in this run",
            "这次运行里没有与“{name}”相符的内容"
        ),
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
        Note::Aside(aside) => describe_aside(l, aside),
    }
}

fn describe_aside(l: Language, aside: &Aside) -> String {
    match aside {
        Aside::WatchEnded => tr!(
            l,
            "the watch ended here, as with Ctrl-C: add --request-timeout=5m to watch for longer",
            "监视到此结束，相当于按了 Ctrl-C；加上 --request-timeout=5m 可以看得更久"
        ),
        Aside::NoDescriptions => tr!(
            l,
            "kubereel knows the built-in fields and their types, but not their descriptions",
            "kubereel 只收录了内置字段及其类型，没有字段说明"
        ),
        Aside::OpaqueType(name) => tr!(
            l,
            "kubereel does not list the fields of {name}",
            "kubereel 没有收录 {name} 的字段"
        ),
        Aside::ModelledCommands => tr!(
            l,
            "these commands work here, and kubectl COMMAND --help lists the flags of each",
            "这里可以使用以上命令；kubectl COMMAND --help 会列出命令的参数"
        ),
        Aside::ModelledFlags => tr!(
            l,
            "these flags work here, and the real kubectl may have more",
            "这里可以使用以上参数；真正的 kubectl 可能还有更多"
        ),
        Aside::NoEditor => tr!(
            l,
            "an editor opens only for kubectl edit TYPE/NAME typed by itself in the page: in a step, use kubectl patch or apply, or KUBE_EDITOR='cp FILE' kubectl edit",
            "只有在页面里单独输入 kubectl edit TYPE/NAME 才会打开编辑器；在步骤里请用 kubectl patch、apply 或 KUBE_EDITOR='cp FILE' kubectl edit"
        ),
        Aside::NoEditorForSecrets => tr!(
            l,
            "kubereel does not copy a Secret's values into a file: use kubectl patch",
            "kubereel 不会把 Secret 的值写进文件，请改用 kubectl patch"
        ),
        Aside::StaleEdit(file) => tr!(
            l,
            "the object has changed since {file} was made: edit it anew, or remove resourceVersion from that file",
            "生成 {file} 之后对象又有变化；请重新 edit，或删掉该文件里的 resourceVersion"
        ),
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
        Mistake::UnquotedBraces => tr!(
            l,
            "YAML reads a value that begins with a brace as a map: put the whole value in quotes",
            "YAML 会把以花括号开头的值当作映射：请给整个值加上引号"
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
        Wanted::Seconds => tr!(
            l,
            "{key} must be a number of seconds, 0 or more",
            "{key} 必须是非负的秒数"
        ),
        Wanted::SecondsOrFails => tr!(
            l,
            "{key} must be a number of seconds, or fails",
            "{key} 必须是秒数或 fails"
        ),
        Wanted::ExitStatus => tr!(
            l,
            "{key} must be 0 to 255, or OOMKilled",
            "{key} 必须是 0 到 255，或 OOMKilled"
        ),
        Wanted::Lines => tr!(
            l,
            "{key} must be text, or a list of lines",
            "{key} 必须是文本，或由各行组成的列表"
        ),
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
        Wanted::Flag => tr!(
            l,
            "{key} must be true or false",
            "{key} 必须是 true 或 false"
        ),
        Wanted::Control => tr!(
            l,
            "{key} must have run, or else sets with one of slider (min below max), choices (2 or more) and switch (2 values)",
            "{key} 必须有 run，或者有 sets 加上 slider（min 小于 max）、choices（至少 2 个）、switch（2 个值）之一"
        ),
        Wanted::Identifier => tr!(
            l,
            "{key} must be a name of its own: a letter, then letters, digits and hyphens, and neither start nor end",
            "{key} 必须是不重复的名称：以字母开头，由字母、数字和连字符组成，且不能是 start 或 end"
        ),
        Wanted::Goal => tr!(
            l,
            "{key} must have get with count or equals, serving with atLeast or count, or rollout with within",
            "{key} 必须是 get 加 count 或 equals、serving 加 atLeast 或 count，或 rollout 加 within"
        ),
        Wanted::TypeAndName => tr!(
            l,
            "{key} must be TYPE/NAME, such as deployment/web",
            "{key} 必须是 类型/名称，例如 deployment/web"
        ),
        Wanted::Prediction => tr!(
            l,
            "{key} must have 2 to 5 choices, and the number of one as its answer",
            "{key} 必须有 2 到 5 个选项，answer 是其中一个的序号"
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
            "{field} has no effect with the simple kubelet",
            "使用简化的 kubelet 时，{field} 不起作用"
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
        Gap::HookCommand(hook) => tr!(
            l,
            "no command runs here, so the {hook} hook takes no time, unless it is a sleep action",
            "这里不执行命令，{hook} 钩子不耗时；改用 sleep 动作才会耗时"
        ),
        Gap::UnprobedImage(image) => tr!(
            l,
            "{image} is never-ready, so it is treated as if a readiness probe failed: a real container without one is Ready",
            "{image} 被声明为 never-ready，因此视同就绪探针失败；真实的容器没有探针就会就绪"
        ),
        Gap::Logs(image) => tr!(
            l,
            "no container runs here, and the scenario's images key declares no logs for {image}",
            "这里不运行容器，场景的 images 也没有为 {image} 声明 logs"
        ),
        Gap::PodEvents(count) => tr!(
            l,
            "after {count} Events about Pods, a controller writes only each Warning's first",
            "关于 Pod 的 Event 超过 {count} 条后，控制器只记录每种 Warning 的第一条"
        ),
        Gap::Server(name) => tr!(
            l,
            "the server behind {name} is not modelled: while it can be reached, it accepts everything and does nothing",
            "{name} 背后的服务没有模拟：只要能连通，它就接受一切请求，且不做任何事"
        ),
    }
}
