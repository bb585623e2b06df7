//! What `kubereel why` prints.

use crate::base::Language;
use crate::diagnosis::{diagnose, find, survey};
use crate::explain::tr;
use crate::scenario::Played;

/// For the end of a run: about one `TYPE/NAME`, or about all that is held up. The error says why there is no such object.
pub fn answer(
    played: &Played,
    object: Option<&str>,
    namespace: Option<&str>,
    l: Language,
) -> Result<String, String> {
    let changes = played.trace.changes.len();
    let Some(object) = object else {
        let texts: Vec<String> = survey(played, changes, namespace, &|_| true)
            .iter()
            .map(|it| it.text(l))
            .collect();
        return Ok(if texts.is_empty() {
            tr!(l, "Nothing is stuck.\n", "没有任何对象卡住。\n")
        } else {
            texts.join("\n")
        });
    };
    let (typed, name) = object.split_once('/').ok_or_else(|| {
        tr!(
            l,
            "{object}: name an object as TYPE/NAME, such as deploy/web",
            "{object}：请按 类型/名称 的格式指定对象，例如 deploy/web"
        )
    })?;
    let found = find(played, typed, name, namespace).ok_or_else(|| {
        tr!(
            l,
            "there is no resource type {typed}",
            "没有 {typed} 这种资源类型"
        )
    })?;
    match found[..] {
        [] => Err(tr!(
            l,
            "there is no {object} at the end of the run",
            "运行结束时 {object} 不存在"
        )),
        [only] if only.is_stand_in() => Err(tr!(
            l,
            "{object} is not in the snapshot",
            "{object} 不在快照里"
        )),
        [only] => Ok(diagnose(played, changes, &only.uid()).map_or_else(
            || {
                tr!(
                    l,
                    "Nothing holds {object} up.\n",
                    "{object} 没有被任何东西卡住。\n"
                )
            },
            |it| it.text(l),
        )),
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
