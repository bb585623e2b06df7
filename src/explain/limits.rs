//! A limit, by name.

use super::tr;
use crate::base::Language;
use crate::trace::Limit;

pub fn describe_limit(l: Language, limit: Limit) -> String {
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
        Limit::MemoryBytes(bytes) => {
            let size = bytes / 1_000_000;
            tr!(
                l,
                "the run is over the limit of {size} MB of memory, and stops here",
                "超过了 {size} MB 内存的上限，运行到此为止"
            )
        }
        Limit::TraceEntries(count) => tr!(
            l,
            "the run is over the limit of {count} trace entries, and stops here",
            "超过了 {count} 条记录的上限，运行到此为止"
        ),
    }
}
