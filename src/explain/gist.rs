//! The cluster speaks English. For a reader of Chinese, this says what its messages mean.

use crate::base::Language;

/// By a part of the message. The scheduler's reasons come first, then what a server refuses, then Events.
const MEANINGS: [(&str, &str); 45] = [
    ("Insufficient cpu", "CPU 不足"),
    ("Insufficient memory", "内存不足"),
    ("Insufficient nvidia.com/gpu", "GPU 不足"),
    ("Too many pods", "节点上的 Pod 已满"),
    ("untolerated taint", "节点有 Pod 不能容忍的污点"),
    ("were unschedulable", "节点已封锁"),
    (
        "Pod's node affinity/selector",
        "节点不符合 nodeSelector 或节点亲和性",
    ),
    ("pod affinity rules", "不满足 Pod 亲和性"),
    ("anti-affinity rules", "不满足 Pod 反亲和性"),
    ("topology spread", "不满足拓扑分布约束"),
    ("free ports", "主机端口已被占用"),
    ("persistent volumes to bind", "没有可绑定的 PV"),
    ("PersistentVolume's node affinity", "节点用不了这个 PV"),
    ("unbound immediate", "PVC 尚未绑定"),
    ("ReadWriteOncePod", "PVC 已被另一个 Pod 独占"),
    ("no nodes available", "没有节点"),
    ("exceeded quota", "超出了配额"),
    ("must specify", "配额要求写明资源请求或上限"),
    ("disruption budget", "干扰预算不允许"),
    ("violates PodSecurity", "违反 Pod 安全标准"),
    ("being terminated", "命名空间正在删除"),
    ("failed calling webhook", "调用 webhook 失败"),
    ("has been modified", "对象已被别人改过，需要重新读取"),
    ("Precondition failed", "前提条件不再成立"),
    ("already exists", "同名对象已存在"),
    ("couldn't find key", "找不到这个键"),
    ("not found", "找不到所需的对象"),
    ("field is immutable", "这个字段不可修改"),
    (" is invalid", "内容没有通过校验"),
    ("unknown field", "有不认识的字段"),
    ("usage per", "超出了 LimitRange 的范围"),
    ("probe failed", "探针失败"),
    ("will be restarted", "容器将被重启"),
    ("Back-off restarting", "等待一段时间后再重启容器"),
    ("Back-off pulling", "等待一段时间后再拉取镜像"),
    ("Failed to pull", "镜像拉取失败"),
    ("Multi-Attach", "卷还挂在另一个节点上"),
    ("backoff limit", "失败次数已达上限"),
    ("timed out progressing", "超过了进度期限"),
    ("finalizers remaining", "还有对象带着 finalizer"),
    ("Successfully assigned", "已分配节点"),
    ("Scaled up", "已扩容"),
    ("Scaled down", "已缩容"),
    ("Created pod", "已创建 Pod"),
    ("Deleted pod", "已删除 Pod"),
];

/// What a message means in Chinese, as far as it is known.
pub fn gist(message: &str) -> Option<String> {
    let mut meanings: Vec<&str> = MEANINGS
        .iter()
        .filter(|(part, _)| message.contains(part))
        .map(|(_, meaning)| *meaning)
        .collect();
    if message.contains("Insufficient") && !meanings.iter().any(|it| it.ends_with("不足")) {
        meanings.push("资源不足");
    }
    (!meanings.is_empty()).then(|| meanings.join("；"))
}

/// The message, after its meaning for those who need that. Its own words stay, since they are what one searches for.
pub fn glossed(language: Language, message: &str) -> String {
    match gist(message).filter(|_| language == Language::Chinese) {
        Some(gist) => format!("{gist}（{message}）"),
        None => message.into(),
    }
}

/// The same for a refusal, whose status code says something even if its words are unknown.
pub fn glossed_refusal(language: Language, code: u16, message: &str) -> String {
    let by_code = match code {
        403 => "不被允许",
        404 => "对象不存在",
        409 => "与现有对象冲突",
        429 => "请稍后再试",
        500.. => "服务器出错",
        _ => "请求有误",
    };
    if language == Language::Chinese && gist(message).is_none() {
        format!("{by_code}（{message}）")
    } else {
        glossed(language, message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chinese_has_the_meaning_before_the_message() {
        let reasons = "1 Insufficient example.com/fpga, 2 node(s) were unschedulable";
        assert_eq!(glossed(Language::English, reasons), reasons);
        assert_eq!(
            glossed(Language::Chinese, reasons),
            format!("节点已封锁；资源不足（{reasons}）")
        );
        assert_eq!(
            glossed_refusal(Language::Chinese, 403, "no"),
            "不被允许（no）"
        );
    }
}
