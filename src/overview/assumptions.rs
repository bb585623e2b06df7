//! What an overview takes for granted, and what it has not looked at.

use super::leftovers::is_hook;
use super::window::Window;
use super::words::{both, full_name, some_of};
use crate::base::{Language, SortedSet, Text};
use crate::explain::{describe_note, tr};
use crate::object::{Kind, Object, STAND_IN};
use crate::played::Prose;
use crate::trace::{Gap, Note};

/// The value of `STAND_IN` on what a rehearsal takes to exist.
pub const ASSUMED: &str = "assumed";
const MOST_NAMED: usize = 20;

fn of_nodes(window: &Window<'_>) -> Prose {
    let nodes: Vec<&&Object> = window
        .objects
        .iter()
        .filter(|object| object.kind == Kind::NODE)
        .collect();
    let count = nodes.len();
    if nodes.iter().any(|node| node.is_stand_in()) {
        return both(|l| {
            tr!(
                l,
                "The snapshot lacks its nodes, so {count} roomy ones stand in for them. Add nodes to the dump to test for room.",
                "快照里没有节点，因此用 {count} 个宽裕的节点代替。要检验资源是否够用，请把节点也导出。"
            )
        });
    } else if !window.trace.snapshot.file.is_empty() {
        return both(|l| {
            tr!(
                l,
                "The {count} nodes are the snapshot's. Pods that it lacks take no room on them.",
                "{count} 个节点来自快照。快照里没有的 Pod 不占用它们的资源。"
            )
        });
    }
    let sizes: SortedSet<String> = nodes
        .iter()
        .map(|node| {
            let amounts = node
                .at("status.allocatable")
                .entries()
                .iter()
                .filter(|(name, _)| &**name != "ephemeral-storage");
            amounts
                .map(|(name, amount)| format!("{name}={}", amount.plain()))
                .collect::<Vec<_>>()
                .join(" ")
        })
        .collect();
    let is_usual = |name: &str| {
        ["/hostname", "/os", "/arch"]
            .iter()
            .any(|ending| name.ends_with(ending))
    };
    let labels: SortedSet<String> = nodes
        .iter()
        .flat_map(|node| node.labels().keys())
        .filter(|name| !is_usual(name))
        .map(String::from)
        .collect();
    let [sizes, labels]: [Vec<String>; 2] =
        [sizes, labels].map(|texts| texts.into_iter().collect());
    both(|l| {
        let (sizes, named) = (some_of(l, &sizes, 3), some_of(l, &labels, MOST_NAMED));
        let labelled = if labels.is_empty() {
            String::new()
        } else {
            tr!(l, ", labelled with {named}", "，带有标签 {named}")
        };
        tr!(
            l,
            "The cluster has {count} nodes ({sizes}){labelled}, and nothing else runs on them.",
            "集群有 {count} 个节点（{sizes}）{labelled}，上面没有运行别的东西。"
        )
    })
}

fn of_stand_ins(window: &Window<'_>) -> Option<Prose> {
    let named = |object: &Object| {
        let keys: Vec<&str> = object["data"].keys().collect();
        let name = full_name(&object.key());
        if keys.is_empty() {
            name
        } else {
            format!("{name} ({})", keys.join(", "))
        }
    };
    let before = window
        .objects
        .iter()
        .filter_map(|object| window.before(&object.key()));
    let names: Vec<String> = before
        .filter(|object| object.annotation(STAND_IN) == Some(ASSUMED))
        .map(named)
        .collect();
    (!names.is_empty()).then(|| {
        both(|l| {
            let names = some_of(l, &names, usize::MAX);
            tr!(
                l,
                "These are taken to exist already: {names}.",
                "假定这些对象已经存在：{names}。"
            )
        })
    })
}

fn as_a_sentence(l: Language, note: &str) -> String {
    let mut sentence = note.trim_end_matches(['.', '。']).to_owned() + &tr!(l, ".", "。");
    if ["the ", "no ", "a "]
        .iter()
        .any(|word| sentence.starts_with(word))
    {
        sentence[..1].make_ascii_uppercase();
    }
    sentence
}

fn of_gaps(window: &Window<'_>) -> Vec<Prose> {
    let mut stored: SortedSet<String> = SortedSet::new();
    let (mut fields, mut others) = (Vec::<Text>::new(), Vec::new());
    for notice in window.played.notices() {
        match &notice.note {
            Note::NotModelled(Gap::Controller(kind) | Gap::Enforcement(kind)) => {
                stored.insert(kind.to_string());
            }
            Note::NotModelled(Gap::Field(field)) => fields.push(field.clone()),
            Note::NotModelled(Gap::PodEvents(_) | Gap::Logs(_)) => {}
            Note::NotModelled(_)
            | Note::NeverSettles { .. }
            | Note::Limit(_)
            | Note::Snapshot(_)
            | Note::Pasted(_)
            | Note::RepeatedKey(_)
                if !others.contains(&&notice.note) =>
            {
                others.push(&notice.note)
            }
            _ => {}
        }
    }
    let operated = |kind: Kind| {
        window
            .trace
            .operated
            .iter()
            .any(|it| *it.kind == *kind.name())
    };
    let custom = window
        .objects
        .iter()
        .map(|object| object.kind)
        .filter(|kind| kind.is_custom() && !operated(*kind));
    stored.extend(custom.map(|kind| kind.to_string()));
    let stored: Vec<String> = stored.into_iter().collect();
    let fields: Vec<String> = fields.iter().map(Text::to_string).collect();
    let mut gaps = Vec::new();
    if !stored.is_empty() {
        gaps.push(both(|l| {
            let kinds = some_of(l, &stored, usize::MAX);
            tr!(
                l,
                "These kinds are stored, and nothing acts on them: {kinds}.",
                "这些类型只会被保存，不会触发任何动作：{kinds}。"
            )
        }));
    }
    if !fields.is_empty() {
        gaps.push(both(|l| {
            let fields = some_of(l, &fields, usize::MAX);
            tr!(
                l,
                "These fields or schema keywords are not modelled: {fields}.",
                "这些字段或 schema 关键字没有模拟：{fields}。"
            )
        }));
    }
    gaps.extend(
        others
            .into_iter()
            .map(|note| both(|l| as_a_sentence(l, &describe_note(l, note)))),
    );
    gaps
}

pub fn in_window(window: &Window<'_>) -> Vec<Prose> {
    let mut all = vec![
        both(|l| {
            tr!(
                l,
                "Images are pulled at once, start, and pass their probes, unless they are declared otherwise. A Pod serves while it is Ready.",
                "除非另有声明，镜像会立即拉取完成、正常启动并通过探针。Pod 就绪即视为在服务。"
            )
        }),
        of_nodes(window),
    ];
    all.extend(of_stand_ins(window));
    if window.is_upgrade && !window.trace.snapshot.file.is_empty() {
        all.push(both(|l| tr!(l, "ConfigMaps and Secrets that the snapshot names and lacks are taken to exist, with unknown content.", "快照引用了却没有包含的 ConfigMap 和 Secret，假定它们存在，但内容未知。")));
    }
    if window.is_upgrade && window.objects.iter().any(|object| is_hook(object)) {
        all.push(both(|l| tr!(l, "Hooks of Helm or Argo CD are made anew with everything else, not before or after it.", "Helm 或 Argo CD 的 hook 会和其他对象一起重新创建，不分先后。")));
    }
    all.extend(of_gaps(window));
    all
}
