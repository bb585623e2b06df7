//! The decisions of a controller manager that stands for election.

use super::{Words, words};
use crate::base::Language;
use crate::trace::ElectionWhy;

pub fn election(l: Language, who: &str, why: &ElectionWhy) -> Words {
    match why {
        ElectionWhy::Vacant => words!(
            l,
            "there is no Lease",
            "Lease 不存在",
            "There is no Lease, so {who} tries to create it, and to lead.",
            "Lease 不存在，{who}尝试创建它，成为 leader。"
        ),
        ElectionWhy::StandBy { holder } => words!(
            l,
            "another leads: stand by",
            "已有 leader：待命",
            "{holder} holds the Lease and renews it, so {who} stands by and runs no controller.",
            "{holder} 持有 Lease 并在续约，{who}保持待命，不运行任何控制器。"
        ),
        ElectionWhy::NotRenewed { holder, seconds } => words!(
            l,
            "not renewed: wait {seconds} s",
            "没有续约：等 {seconds} 秒",
            "{holder} has stopped renewing, but might only be slow, so {who} waits out the Lease's {seconds} seconds.",
            "{holder} 不再续约，但它也可能只是慢，{who}要等满 Lease 的 {seconds} 秒。"
        ),
        ElectionWhy::Deposed { holder, seconds } => words!(
            l,
            "cannot renew: exit in {seconds} s",
            "无法续约：{seconds} 秒后退出",
            "The Lease now names {holder}, so {who} cannot renew it. It runs on for {seconds} seconds, and then exits.",
            "Lease 的持有者已变为 {holder}，{who}无法续约。它再运行 {seconds} 秒后退出。"
        ),
        ElectionWhy::Expired { holder, seconds } => words!(
            l,
            "{seconds} s without renewal",
            "{seconds} 秒没有续约",
            "{holder} has not renewed for {seconds} seconds, so {who} claims the Lease and starts its controllers.",
            "{holder} 已有 {seconds} 秒没有续约，{who}取得 Lease，启动自己的控制器。"
        ),
    }
}
