//! What holds up a deletion, and claims that find no volume.

use super::*;

#[test]
fn a_finalizer_that_nobody_removes() {
    let steps = [
        "kubectl create configmap a",
        &format!("kubectl patch cm a {HOLD}"),
        "kubectl delete cm a --wait=false",
    ];
    case(&steps).stuck(
        "cm/a",
        &[
            "finalizer example.com/hold",
            r#"-p '{"metadata":{"finalizers":null}}'"#,
            "Risk: ",
        ],
    );
}

#[test]
fn a_blocking_dependent() {
    let steps = [
        WEB,
        &format!("kubectl patch {FIRST_POD} {HOLD}"),
        "kubectl delete deployment web --cascade=foreground --wait=false",
    ];
    let chain = [
        "Deployment web is being deleted in the foreground",
        "ReplicaSet web-",
        "Pod web-",
        "example.com/hold",
    ];
    case(&steps).stuck("deploy/web", &chain);
    let all = survey(&case(&steps).play(&[]));
    assert_eq!(all.matches(" is stuck").count(), 1, "{all}");
}

#[test]
fn owners_in_a_circle() {
    let own = |dependent: &str, owner: &str| {
        let uid = format!("$(kubectl get cm {owner} -o jsonpath={{.metadata.uid}})");
        apply(&format!(
            "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {dependent}\n  ownerReferences:\n  \
             - {{apiVersion: v1, kind: ConfigMap, name: {owner}, uid: {uid}, blockOwnerDeletion: true}}"
        ))
    };
    let delete = "kubectl delete cm a b --cascade=foreground --wait=false";
    let steps = [
        "kubectl create cm a && kubectl create cm b",
        &own("a", "b"),
        &own("b", "a"),
        "sim stop controller-manager",
        delete,
        "sim start controller-manager",
    ];
    case(&steps).stuck("cm/a", &["ConfigMap b", "leads back to ConfigMap a"]);
}

#[test]
fn a_claim_in_use_and_its_volume() {
    let steps = [
        &claim(""),
        &pod("user", MOUNT),
        "kubectl delete pvc data --wait=false",
    ];
    case(&steps).stuck(
        "pvc/data",
        &[
            "in use by 1 Pod",
            "Pod user mounts",
            "kubectl delete pod/user",
        ],
    );
    let volume = "apiVersion: v1\nkind: PersistentVolume\nmetadata: {name: disk}\n\
                  spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /a}}";
    let bound = [
        &apply(volume),
        &claim("storageClassName: ''"),
        "kubectl delete pv disk --wait=false",
    ];
    case(&bound).stuck("pv/disk", &["bound to PersistentVolumeClaim data"]);
    let released = [
        bound[0],
        bound[1],
        "kubectl delete pvc data",
        bound[1],
        &pod("user", MOUNT),
    ];
    case(&released).stuck(
        "pod/user",
        &[
            "claims are bound",
            "no free volume",
            "PersistentVolume disk would fit",
        ],
    );
}

#[test]
fn a_claim_that_finds_no_volume() {
    case(&[&claim("storageClassName: fast"), &pod("user", MOUNT)])
        .stuck("pod/user", &["data finds no", "StorageClass fast"]);
    let class = "apiVersion: storage.k8s.io/v1\nkind: StorageClass\nmetadata: {name: fast}\nprovisioner: csi.example.com";
    case(&[&apply(class), &claim("storageClassName: fast")])
        .stuck("pvc/data", &["provisioner csi.example.com"]);
    case(&[&pod("user", MOUNT)]).stuck("pod/user", &["PersistentVolumeClaim data is needed"]);
    case(&[&claim("")]).says(
        "pvc/data",
        &["is under way", "once a Pod that uses it has a node"],
    );
}

#[test]
fn a_namespace_that_is_not_empty() {
    let steps = [
        "kubectl create namespace shop && kubectl create configmap a -n shop",
        &format!("kubectl patch cm a -n shop {HOLD}"),
        "kubectl delete namespace shop --wait=false",
        "sleep 10",
    ];
    case(&steps).stuck(
        "ns/shop",
        &[
            "still holds 1 object",
            "ConfigMap a",
            "example.com/hold",
            "configmap/a -n shop",
        ],
    );
    case(&[steps[0], steps[2]]).under_way("ns/shop", &["goes only when it is empty"]);
}

#[test]
fn a_long_chain_keeps_its_ends() {
    let link = |at: usize| {
        let owner = |above: usize| {
            let (name, uid) = (format!("c{above}"), format!("u{above}"));
            json!({ "apiVersion": "v1", "kind": "ConfigMap", "name": name, "uid": uid, "blockOwnerDeletion": true })
        };
        json!({ "apiVersion": "v1", "kind": "ConfigMap", "metadata": {
            "name": format!("c{at}"), "uid": format!("u{at}"), "resourceVersion": "1", "deletionTimestamp": "2026-01-01T00:00:00Z",
            "finalizers": [if at < 9999 { "foregroundDeletion" } else { "example.com/hold" }],
            "ownerReferences": if at > 0 { json!([owner(at - 1)]) } else { json!([]) },
        }})
    };
    let deep = json!({ "apiVersion": "v1", "kind": "List", "items": (0..10_000).rev().map(link).collect::<Value>() });
    let answer = survey(&kubereel::run("deep.json", deep.to_string().as_bytes()).unwrap());
    assert!(
        answer.starts_with("ConfigMap c0 is stuck")
            && answer.contains("9989 more")
            && answer.contains("c9999"),
        "{answer}"
    );
    assert_eq!(answer.matches(" is stuck").count(), 1);
}
