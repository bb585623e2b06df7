//! What became of a snapshot or a paste when it was read.

use super::{counted, tr};
use crate::base::Language;
use crate::trace::{Loaded, Pasted, Surroundings, Unusable};

pub fn describe_loaded(l: Language, loaded: &Loaded) -> String {
    match loaded {
        Loaded::Objects { count, clock } => {
            let objects = counted(*count as i64, "object");
            tr!(
                l,
                "loaded a snapshot of {objects}, unchanged. The clock goes on from {clock}, the latest time in it",
                "已原样载入包含 {count} 个对象的快照。时钟从其中最晚的时间 {clock} 继续"
            )
        }
        Loaded::SecretsDropped(count) => {
            let secrets = counted(*count as i64, "Secret");
            tr!(
                l,
                "dropped the values and annotations of {secrets}",
                "已丢弃 {count} 个 Secret 的值和注解"
            )
        }
        Loaded::UnknownOwners(owners) => tr!(
            l,
            "owners that the snapshot lacks count as unknown, not as deleted: {owners}",
            "快照中没有的所有者视为未知，而不是已删除：{owners}"
        ),
        Loaded::Partial(objects) => tr!(
            l,
            "the snapshot lacks some dependents of these, so their controllers leave them alone: {objects}",
            "快照缺少这些对象的部分附属对象，因此它们的控制器不会处理它们：{objects}"
        ),
        Loaded::StandIns(kinds) => tr!(
            l,
            "stand-ins take the place of what its objects need and it lacks: {kinds}",
            "快照中的对象需要、而快照里没有的东西，由替身对象代替：{kinds}"
        ),
        Loaded::MadeUpUids(count) => {
            let objects = counted(*count as i64, "object");
            tr!(
                l,
                "made up the missing or repeated UIDs of {objects}, and matched owners by kind and name",
                "{count} 个对象的 UID 缺失或重复，已另行生成，并按类型和名称匹配所有者"
            )
        }
    }
}

pub fn describe_pasted(l: Language, pasted: &Pasted) -> String {
    match pasted {
        Pasted::Skipped { what, lines, more } => {
            let (what, numbers) = (describe_surroundings(l, *what), line_numbers(l, lines));
            let noun = if matches!(lines[..], [(first, last)] if first == last) {
                "line"
            } else {
                "lines"
            };
            match more {
                0 => tr!(
                    l,
                    "skipped {noun} {numbers}: {what}",
                    "已跳过第 {numbers} 行：{what}"
                ),
                _ => tr!(
                    l,
                    "skipped {noun} {numbers} and {more} more: {what}",
                    "已跳过第 {numbers} 行及另外 {more} 处：{what}"
                ),
            }
        }
        Pasted::KubectlSaid { line, message } => {
            tr!(
                l,
                "on line {line}, kubectl said: {message}",
                "kubectl 在第 {line} 行提示：{message}"
            )
        }
        Pasted::WithoutStatus(line) => tr!(
            l,
            "the object that ends on line {line} has no status, so it may be cut off, and its troubles cannot be seen",
            "在第 {line} 行结束的对象没有 status：它可能被截断了，因此看不出它遇到的问题"
        ),
    }
}

fn line_numbers(l: Language, ranges: &[(usize, usize)]) -> String {
    let range = |(first, last): &(usize, usize)| {
        if first == last {
            first.to_string()
        } else {
            format!("{first}-{last}")
        }
    };
    ranges
        .iter()
        .map(range)
        .collect::<Vec<_>>()
        .join(&tr!(l, ", ", "、"))
}

fn describe_surroundings(l: Language, what: Surroundings) -> String {
    match what {
        Surroundings::Prompt => tr!(l, "the shell's prompt or a command", "shell 提示符或命令"),
        Surroundings::Message => tr!(l, "errors or warnings", "错误或警告"),
        Surroundings::Helm => tr!(l, "Helm's report on the release", "Helm 对这次发布的说明"),
        Surroundings::Logs => tr!(l, "logs", "日志"),
        Surroundings::Fence => tr!(l, "Markdown fences", "Markdown 代码围栏"),
        Surroundings::OtherOutput => tr!(l, "text that holds no objects", "不含对象的文本"),
    }
}

pub fn describe_unusable(l: Language, unusable: Unusable) -> String {
    match unusable {
        Unusable::Table => tr!(
            l,
            "this is a table, which leaves out most of each object: add -o yaml to the same kubectl get, and paste that",
            "这是表格，对象的大部分内容都不在其中：请在同一条 kubectl get 命令后加上 -o yaml，再粘贴其输出"
        ),
        Unusable::Description => tr!(
            l,
            "this is the output of kubectl describe, which leaves fields out: paste that of kubectl get with -o yaml",
            "这是 kubectl describe 的输出，它省略了一些字段：请改为粘贴 kubectl get 加 -o yaml 的输出"
        ),
        Unusable::CutAtHead => tr!(
            l,
            "this output is cut off at its start: add > dump.yaml to kubectl get -o yaml, and open the whole file",
            "这份输出的开头被截断了：请在 kubectl get -o yaml 后加上 > dump.yaml，再打开完整的文件"
        ),
        Unusable::CutAtTail => tr!(
            l,
            "this output is cut off before its end, where a List has kind: List. Add > dump.yaml to kubectl get -o yaml, and open the whole file",
            "这份输出的结尾被截断了（List 的结尾应有 kind: List）：请在 kubectl get -o yaml 后加上 > dump.yaml，再打开完整的文件"
        ),
        Unusable::EmptyList => tr!(
            l,
            "the list is empty, so kubectl found no objects: name the namespace with -n NAMESPACE, or ask for all with -A",
            "列表是空的，kubectl 没有找到任何对象：请用 -n 指定命名空间，或用 -A 查询所有命名空间"
        ),
    }
}
