//! The decisions of an operator that a scenario declares.

use super::{Words, words};
use crate::base::Language;
use crate::trace::OperatorWhy;

pub fn operator(l: Language, who: &str, name: &str, why: &OperatorWhy) -> Words {
    match why {
        OperatorWhy::NeedsFinalizer => words!(
            l,
            "finalizer first",
            "先加 finalizer",
            "Before it makes anything for {name}, {who} adds its finalizer, so that it will hear of a deletion in time.",
            "在为 {name} 创建任何东西之前，{who}先加上 finalizer，这样删除时它才来得及清理。"
        ),
        OperatorWhy::Missing {
            child,
            is_owned: true,
        } => words!(
            l,
            "no {child} yet",
            "还没有 {child}",
            "There is no {child}, so {who} makes one from its template, with {name} as its owner.",
            "{child} 还不存在，{who}按模板创建它，并把 {name} 设为所有者。"
        ),
        OperatorWhy::Missing {
            child,
            is_owned: false,
        } => words!(
            l,
            "the external object is missing",
            "缺少外部对象",
            "There is no {child}, so {who} makes one. It stands for something outside the cluster, and has no owner.",
            "{child} 还不存在，{who}创建它。它代表集群之外的东西，没有所有者。"
        ),
        OperatorWhy::Drifted { child, fields } => words!(
            l,
            "differs: {fields}",
            "不一致：{fields}",
            "{child} differs from what {name} wants in {fields}, so {who} sets that and leaves the rest.",
            "{child} 的 {fields} 与 {name} 的期望不符，{who}只改这部分，其余保持不动。"
        ),
        OperatorWhy::NotOurs { child } => words!(
            l,
            "{child} is not ours",
            "{child} 不归自己管",
            "{child} has the right name, but {name} is not its controller, so {who} leaves it alone and reports a conflict.",
            "{child} 名称相同，但它的控制者不是 {name}，{who}不碰它，只报告冲突。"
        ),
        OperatorWhy::TakeOver { child } => words!(
            l,
            "same name: take {child} over",
            "同名即接管 {child}",
            "{child} has the right name and no controller, so {who} takes it over, whoever made it.",
            "{child} 名称相同且没有控制者，{who}不问来历就接管了它。"
        ),
        OperatorWhy::ReferenceMissing { child } => words!(
            l,
            "wait for {child}",
            "等待 {child}",
            "{name} refers to {child}, which is someone else's to provide, so {who} waits for it.",
            "{name} 引用的 {child} 应由别人提供，{who}只能等待。"
        ),
        OperatorWhy::CleanUp { child } => words!(
            l,
            "being deleted: clean up",
            "正在删除：清理",
            "{name} is being deleted, and no collector knows of {child}, so {who} deletes that itself.",
            "{name} 正在删除，而垃圾回收器不知道 {child} 的存在，{who}只能自己删除它。"
        ),
        OperatorWhy::SlowCleanUp { child, seconds } => words!(
            l,
            "clean-up takes {seconds} s",
            "清理需要 {seconds} 秒",
            "{name} is being deleted, so {who} begins to remove {child}, which takes {seconds} seconds.",
            "{name} 正在删除，{who}开始移除 {child}，这需要 {seconds} 秒。"
        ),
        OperatorWhy::CleanUpEnds { parent } => words!(
            l,
            "the slow clean-up ends",
            "缓慢的清理到期",
            "The clean-up that {who} began for {parent} ends now, and deletes {name} by its name alone.",
            "{who}早先为 {parent} 开始的清理此刻才完成：它只凭名称删除 {name}。"
        ),
        OperatorWhy::Finalized => words!(
            l,
            "nothing left to clean up",
            "清理完毕",
            "Nothing external is left of {name}, so {who} can take its finalizer off.",
            "{name} 的外部对象已清理完，{who}可以移除 finalizer 了。"
        ),
    }
}
