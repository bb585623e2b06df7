//! What `kubereel why` prints.

use super::Remark;
use crate::base::Language;
use crate::diagnosis::{Caveats, Scope, find, survey};
use crate::explain::tr;
use crate::played::Played;

/// For the end of a run: about one `TYPE/NAME`, or about all that is held up. The error says why there is no such object.
pub fn answer(
    played: &Played,
    object: Option<&str>,
    namespace: Option<&str>,
    l: Language,
) -> Result<String, String> {
    let scope = match (object, namespace) {
        (Some(object), _) => scope_of(played, object, namespace, l)?,
        (None, Some(namespace)) => Scope::Namespace(namespace.into()),
        (None, None) => Scope::Cluster,
    };
    Ok(survey(played, played.trace.entries.len(), scope).text(l))
}

fn scope_of(
    played: &Played,
    object: &str,
    namespace: Option<&str>,
    l: Language,
) -> Result<Scope, String> {
    let absent =
        |absence: String| with_reasons(absence, &Caveats::at_the_end(played, namespace), l);
    let (typed, name) = object.split_once('/').ok_or_else(|| {
        tr!(
            l,
            "{object}: name an object as TYPE/NAME, such as deploy/web",
            "{object}：请按 类型/名称 的格式指定对象，例如 deploy/web"
        )
    })?;
    let found = find(played, typed, name, namespace).ok_or_else(|| {
        absent(tr!(
            l,
            "there is no resource type {typed}",
            "没有 {typed} 这种资源类型"
        ))
    })?;
    match &found[..] {
        [] => Err(absent(tr!(
            l,
            "there is no {object} at the end of the run",
            "运行结束时 {object} 不存在"
        ))),
        [only] if only.is_stand_in() => Err(absent(tr!(
            l,
            "{object} is not in the snapshot",
            "{object} 不在快照里"
        ))),
        [only] => Ok(Scope::Object {
            uid: only.uid(),
            name: object.into(),
        }),
        _ => {
            let namespaces = found
                .iter()
                .map(|it| it.namespace().escape_debug().to_string())
                .collect::<Vec<_>>()
                .join(", ");
            Err(tr!(
                l,
                "{object} is in several namespaces, so choose one with -n: {namespaces}",
                "多个命名空间里都有 {object}，请用 -n 指定：{namespaces}"
            ))
        }
    }
}

/// An object may be absent because it was refused, or because the snapshot was taken without its kind.
fn with_reasons(absence: String, caveats: &Caveats, l: Language) -> String {
    let mut reasons: Vec<Remark> = caveats.of_limit(l).into_iter().collect();
    reasons.extend(caveats.of_failures(l));
    reasons.extend(caveats.of_lacking(l));
    reasons.extend(caveats.of_notes(l));
    let mut paragraphs = vec![absence + "\n"];
    paragraphs.extend(reasons.iter().map(Remark::text));
    paragraphs.join("\n").trim_end().into()
}
