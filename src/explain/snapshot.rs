//! What became of a snapshot when it was loaded.

use super::{counted, tr};
use crate::base::Language;
use crate::trace::Loaded;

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
    }
}
