//! Requests, their replies and watch events: a label for the arrow, and a sentence.

use super::actors::subject;
use super::edits::Edit;
use super::{effects, polish, tr};
use crate::base::Language;
use crate::object::{Key, Kind, Object};
use crate::trace::{Actor, ChangeId, ChangeKind, Effect, Request, Subresource, Trace, Verb};

pub fn short_kind(kind: Kind) -> &'static str {
    match kind {
        Kind::CLAIM => "PVC",
        Kind::VOLUME => "PV",
        Kind::AUTOSCALER => "HPA",
        Kind::DISRUPTION_BUDGET => "PDB",
        Kind::CRD => "CRD",
        other => other.name(),
    }
}

/// Of a UID at the end of a name, the first group is enough to tell it from others.
pub fn short_name(name: &str) -> String {
    let mut groups = name.rsplit('-');
    let is_hex = |group: &str, length| {
        group.len() == length && group.bytes().all(|it| it.is_ascii_hexdigit())
    };
    match [12, 4, 4, 4, 8]
        .into_iter()
        .all(|length| groups.next().is_some_and(|group| is_hex(group, length)))
    {
        true => format!(
            "{}…",
            &name[..name.len() - "-xxxx-xxxx-xxxx-xxxxxxxxxxxx".len()]
        ),
        false => name.into(),
    }
}

fn named(key: &Key) -> String {
    format!("{} {}", short_kind(key.kind), short_name(&key.name))
        .trim_end()
        .to_owned()
}

/// What a request's URL names. A status is told by its effect.
fn target(request: &Request) -> String {
    let it = named(&request.key);
    if request.subresource == Subresource::Scale {
        format!("{it}/scale")
    } else {
        it
    }
}

/// A creation that was refused never got the suffix of its generated name.
fn lacks_suffix(request: &Request) -> bool {
    request.verb == Verb::Post
        && request.changes.is_empty()
        && request.code != 422
        && request.key.name.ends_with('-')
}

/// The one field that a request changed, if its effect has no better name.
fn edit_by<'a>(trace: &'a Trace, request: &Request) -> Option<Edit<'a>> {
    let change = &trace.changes[request
        .changes
        .clone()
        .last()
        .filter(|it| trace.effect(*it) == Effect::Changed)?];
    Edit::between(trace.before(change)?, &change.object)
}

/// The objects that a request began to delete, and that outlast it.
fn left_terminating<'a>(trace: &'a Trace, request: &Request) -> Vec<&'a Object> {
    let mut left = Vec::new();
    for change in request
        .changes
        .clone()
        .filter(|change| trace.effect(*change) == Effect::Terminating)
    {
        if trace.latest_of(change, request.changes.end).kind != ChangeKind::Deleted {
            left.push(&trace.changes[change].object);
        }
    }
    left
}

fn collection_label(language: Language, trace: &Trace, request: &Request) -> String {
    let sent = format!("{} {}", request.verb.name(), request.key.kind.plural());
    let terminating = effects::in_brief(language, &Effect::Terminating);
    match left_terminating(trace, request)[..] {
        [] => sent,
        [only] => format!("{sent}: {} {terminating}", short_name(only.name())),
        ref several => format!("{sent}: {} {terminating}", several.len()),
    }
}

fn collection_sentence(l: Language, trace: &Trace, who: &str, request: &Request) -> String {
    let (kind, namespace) = (request.key.kind, &request.key.namespace);
    let sent = tr!(
        l,
        "{who} deletes every {kind} in the namespace {namespace}, with one request.",
        "{who}用一个请求删除命名空间 {namespace} 中所有的 {kind}。"
    );
    match left_terminating(trace, request)[..] {
        [] => sent,
        [only] => {
            let name = only.name();
            tr!(
                l,
                "{sent} For now {name} stays, as Terminating.",
                "{sent}{name} 暂时保留，处于 Terminating 状态。"
            )
        }
        ref several => {
            let count = several.len();
            tr!(
                l,
                "{sent} For now {count} of them stay, as Terminating.",
                "{sent}其中 {count} 个暂时保留，处于 Terminating 状态。"
            )
        }
    }
}

pub fn request_label(language: Language, trace: &Trace, request: &Request) -> String {
    let (verb, it) = (request.verb.name(), target(request));
    if request.verb == Verb::DeleteCollection {
        return collection_label(language, trace, request);
    } else if request.subresource == Subresource::Eviction {
        return format!("{verb} eviction {}", request.key.name);
    } else if lacks_suffix(request) {
        return format!("{verb} {it}…");
    } else if let Some(edit) = edit_by(trace, request).filter(|_| request.key.kind != Kind::EVENT) {
        return format!("{verb} {it}: {}", edit.field(language));
    }
    let Some(change) = request.changes.clone().last() else {
        return format!("{verb} {it}");
    };
    let (object, effect) = (&trace.changes[change].object, trace.effect(change));
    let brief = effects::in_brief(language, &effect);
    match (request.verb, effect) {
        _ if object.kind == Kind::EVENT => format!("{verb} Event {}", object["reason"].str()),
        (Verb::Delete, Effect::Terminating) if !object.finalizers().is_empty() => {
            format!("{verb} {it}: {brief}")
        }
        (Verb::Delete, Effect::Removed)
            if trace
                .before(&trace.changes[request.changes.start])
                .is_some_and(|it| it.is_terminating()) =>
        {
            format!("{verb} {it}: {brief}")
        }
        (Verb::Delete, _) | (_, Effect::Created | Effect::Changed) => format!("{verb} {it}"),
        (_, Effect::Removed) => format!("{verb} {it}: − finalizer, {brief}"),
        (_, Effect::Scheduled { node }) => format!("{verb} binding {} → {node}", request.key.name),
        _ => format!("{verb} {it}: {brief}"),
    }
}

pub fn request_sentence(
    language: Language,
    trace: &Trace,
    actor: Actor,
    request: &Request,
) -> String {
    let (l, who, it, kind) = (
        language,
        subject(language, actor),
        &request.key,
        request.key.kind.plural(),
    );
    let effect = request
        .changes
        .clone()
        .last()
        .map(|change| (trace.effect(change), &trace.changes[change].object));
    if let Some(edit) = edit_by(trace, request).filter(|_| request.verb != Verb::DeleteCollection) {
        return polish(&edit.sentence(l, &who, &it.to_string()));
    }
    polish(&match (request.verb, effect) {
        _ if request.subresource == Subresource::Eviction && request.error.is_some() => {
            tr!(l, "{who} asks to evict {it}.", "{who}请求驱逐 {it}。")
        }
        _ if request.subresource == Subresource::Eviction => tr!(
            l,
            "{who} evicts {it}: no disruption budget stands in the way, so the API server deletes it.",
            "{who}驱逐 {it}：没有干扰预算阻止，API Server 于是删除它。"
        ),
        (Verb::DeleteCollection, _) => collection_sentence(l, trace, &who, request),
        (Verb::Get, _) if request.subresource == Subresource::Log => {
            tr!(l, "{who} reads the log of {it}.", "{who}读取 {it} 的日志。")
        }
        (Verb::Get, _) if request.subresource == Subresource::Scale => {
            tr!(
                l,
                "{who} reads the replica count of {it}.",
                "{who}读取 {it} 的副本数。"
            )
        }
        (Verb::Delete, Some(_)) if it.kind == Kind::CRD => tr!(
            l,
            "{who} deletes {it}, and the API server first deletes every object of that kind.",
            "{who}删除 {it}，API Server 会先删除此类的所有对象。"
        ),
        (Verb::Put | Verb::Patch, Some((Effect::Removed, object))) => {
            let finalizer = if request.subresource == Subresource::Finalize {
                "kubernetes"
            } else {
                object.finalizers()[0].str()
            };
            tr!(
                l,
                "{who} takes the last finalizer, {finalizer}, off {it}, and the API server removes it.",
                "{who}移除 {it} 的最后一个 finalizer {finalizer}，API Server 随即删除它。"
            )
        }
        (_, Some((effect, object))) => effects::in_full(l, &who, actor, &effect, object),
        (Verb::Get, _) if actor == Actor::Kubectl => {
            tr!(l, "{who} reads {it}.", "{who}读取 {it}。")
        }
        (Verb::Get, _) => tr!(
            l,
            "A cache can be behind, so {who} asks the API server for {it}.",
            "缓存可能滞后，{who}直接向 API Server 查询 {it}。"
        ),
        (Verb::List, _) => tr!(l, "{who} lists {kind}.", "{who}列出 {kind}。"),
        _ if request.error.is_none() => tr!(
            l,
            "{who} sends a request for {it} that changes nothing.",
            "{who}对 {it} 发出请求，但没有改变任何内容。"
        ),
        _ if lacks_suffix(request) => {
            let kind = it.kind;
            tr!(
                l,
                "{who} tries to create a new {kind}.",
                "{who}尝试创建一个新的 {kind}。"
            )
        }
        (Verb::Post, _) => tr!(l, "{who} tries to create {it}.", "{who}尝试创建 {it}。"),
        (Verb::Delete, _) => tr!(l, "{who} tries to delete {it}.", "{who}尝试删除 {it}。"),
        (Verb::Put | Verb::Patch, _) => {
            tr!(l, "{who} tries to change {it}.", "{who}尝试修改 {it}。")
        }
    })
}

pub fn reply_label(language: Language, request: &Request) -> String {
    let kind = short_kind(request.key.kind);
    match request.code {
        200 => "200 OK".into(),
        201 if !request.changes.is_empty() && request.subresource == Subresource::None => {
            tr!(language, "201 {kind} stored", "201 {kind} 已保存")
        }
        201 => "201 Created".into(),
        400 => "400 Bad Request".into(),
        403 => "403 Forbidden".into(),
        404 => "404 Not Found".into(),
        409 => "409 Conflict".into(),
        422 => "422 Invalid".into(),
        429 => "429 Too Many Requests".into(),
        500 => "500 Internal Error".into(),
        code => code.to_string(),
    }
}

pub fn reply_sentence(language: Language, actor: Actor, request: &Request) -> String {
    let (l, whom, it, server) = (
        language,
        subject(language, actor),
        &request.key,
        subject(language, Actor::ApiServer),
    );
    polish(&match &request.error {
        Some(_) if request.code == 404 && request.verb == Verb::Get => {
            tr!(
                l,
                "{server} answers that there is no {it}.",
                "{server}答复：{it} 不存在。"
            )
        }
        Some(error) => {
            let error = super::gist::glossed_refusal(l, request.code, error);
            tr!(
                l,
                "{server} refuses: {error}",
                "{server}拒绝了请求：{error}"
            )
        }
        None if request.verb == Verb::Post
            && request.subresource == Subresource::None
            && !request.changes.is_empty() =>
        {
            tr!(
                l,
                "{server} has checked and stored {it}, as it would for any other client.",
                "{server}像对待任何客户端一样，校验并保存了 {it}。"
            )
        }
        None => tr!(l, "{server} answers {whom}.", "{server}答复{whom}。"),
    })
}

pub fn watch_label(language: Language, trace: &Trace, change: ChangeId) -> String {
    let (it, effect) = (
        named(&trace.changes[change].object.key()),
        trace.effect(change),
    );
    let separator = if matches!(effect, Effect::Created | Effect::Removed | Effect::Changed) {
        " "
    } else {
        ": "
    };
    format!("{it}{separator}{}", effects::in_brief(language, &effect))
}

pub fn watch_sentence(language: Language, trace: &Trace, actor: Actor, change: ChangeId) -> String {
    let (l, whom, it) = (
        language,
        subject(language, actor),
        trace.changes[change].object.key(),
    );
    polish(&match trace.effect(change) {
        Effect::Created => {
            tr!(
                l,
                "Its watch tells {whom} that there is a new {it}.",
                "{whom}通过 watch 得知新增了 {it}。"
            )
        }
        Effect::Removed => tr!(
            l,
            "Its watch tells {whom} that {it} is gone.",
            "{whom}通过 watch 得知 {it} 已消失。"
        ),
        Effect::Terminating => {
            tr!(
                l,
                "Its watch tells {whom} that {it} is being deleted.",
                "{whom}通过 watch 得知 {it} 正在删除。"
            )
        }
        Effect::Ready => tr!(
            l,
            "Its watch tells {whom} that {it} is Ready.",
            "{whom}通过 watch 得知 {it} 已就绪。"
        ),
        Effect::Scaled { to, .. } => tr!(
            l,
            "Its watch tells {whom} that {it} now asks for {to}.",
            "{whom}通过 watch 得知 {it} 的副本数改为 {to}。"
        ),
        Effect::TemplateChanged => tr!(
            l,
            "Its watch tells {whom} that {it} has a new Pod template.",
            "{whom}通过 watch 得知 {it} 有了新的 Pod 模板。"
        ),
        Effect::Changed | Effect::StatusChanged => {
            tr!(
                l,
                "Its watch tells {whom} that {it} has changed.",
                "{whom}通过 watch 得知 {it} 有变化。"
            )
        }
        other => {
            let brief = effects::in_brief(l, &other);
            tr!(
                l,
                "Its watch brings {whom} news of {it}: {brief}.",
                "{whom}通过 watch 得知 {it} 的变化：{brief}。"
            )
        }
    })
}

pub fn reconcile_sentence(language: Language, actor: Actor, key: &Key, merged: u32) -> String {
    let (who, triggers) = (subject(language, actor), merged + 1);
    polish(&match merged {
        0 => tr!(
            language,
            "{who} takes {key} from its queue and compares what is with what should be.",
            "{who}从队列取出 {key}，比较现状与期望。"
        ),
        _ => tr!(
            language,
            "{who} takes {key} from its queue, where {triggers} triggers have merged into one.",
            "{who}从队列取出 {key}，{triggers} 次触发在队列里合并成了一次。"
        ),
    })
}

pub fn output_sentence(language: Language, exit: i32) -> String {
    match exit {
        0 => tr!(language, "kubectl prints its answer.", "kubectl 输出结果。"),
        _ => tr!(
            language,
            "kubectl ends with exit status {exit}.",
            "kubectl 以退出码 {exit} 结束。"
        ),
    }
}
