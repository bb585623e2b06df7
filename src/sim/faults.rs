//! The `sim` steps: what happens to a cluster from outside its API.

use super::Cluster;
use crate::base::suggest;
use crate::controllers;
use crate::object::{Key, Kind, Lookup, Object, Quantity};
use crate::runtime::Process;
use crate::trace::{Actor, EntryId, Note};

const CONTROLLER_MANAGER: &str = "controller-manager";

impl Cluster {
    /// `words` are those after `sim`.
    pub fn inject(&mut self, words: &[String], cause: EntryId) -> Result<(), Vec<Note>> {
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        if let ["load", target, amount] = words[..] {
            return self.load(target, amount, cause);
        }
        let [verb, target] = words[..] else { return Err(vec![Note::UnknownFault]) };
        match (verb, target.split_once('/')) {
            ("stop", None) if target == CONTROLLER_MANAGER => self.controller_manager = None,
            ("start", None) if target == CONTROLLER_MANAGER => {
                let start =
                    || Process::start(controllers::controller_manager(&self.machines), &self.api.borrow(), Some(cause));
                self.controller_manager.get_or_insert_with(start);
            }
            ("stop", Some(("node", name))) => {
                let node = self.find(Kind::NODE, name)?;
                self.machines.borrow_mut().stopped_nodes.entry(name.into()).or_insert(self.now());
                self.controller_manager
                    .iter_mut()
                    .for_each(|it| it.poke_actor(Actor::NodeLifecycle, &node.key(), cause));
            }
            ("start", Some(("node", name))) => {
                let node = self.find(Kind::NODE, name)?;
                self.machines.borrow_mut().stopped_nodes.remove(name);
                self.node_agents.poke_actor(Actor::Kubelet, &node.key(), cause);
                for pod in self.api.borrow().store().lookup(&Lookup::PodsOnNode(name.into())) {
                    self.node_agents.poke(&pod.key(), cause);
                }
            }
            ("ready" | "unready", Some(("pod", name))) => {
                let pod = self.find(Kind::POD, name)?;
                let unready = &mut self.machines.borrow_mut().unready_pods;
                if verb == "ready" {
                    unready.remove(&pod.uid())
                } else {
                    unready.insert(pod.uid())
                };
                self.node_agents.poke(&pod.key(), cause);
            }
            _ => return Err(vec![Note::UnknownFault]),
        }
        Ok(())
    }

    /// Sets the CPU that a workload's Pods use together, which is all that an autoscaler can measure.
    fn load(&mut self, target: &str, amount: &str, cause: EntryId) -> Result<(), Vec<Note>> {
        let (kind, name) = target.split_once('/').unwrap_or_default();
        let kind = self.api.borrow().store().kind_typed(kind).filter(|kind| kind.is_scalable());
        let amount = Quantity::parse(amount).ok().filter(|amount| amount.millis() >= 0);
        let (kind, amount) = kind.zip(amount).ok_or(vec![Note::UnknownFault])?;
        let workload = self.find(kind, name)?;
        self.machines.borrow_mut().loads.insert(workload.key(), amount);
        for autoscaler in self.api.borrow().store().list(Kind::AUTOSCALER, workload.namespace()) {
            self.controller_manager
                .iter_mut()
                .for_each(|it| it.poke_actor(Actor::Autoscaler, &autoscaler.key(), cause));
        }
        Ok(())
    }

    /// In the default namespace, or else in any.
    fn find(&self, kind: Kind, name: &str) -> Result<Object, Vec<Note>> {
        let api = self.api.borrow();
        let all = || api.store().list(kind, "");
        let found =
            api.store().get(&Key::new(kind, "default", name)).or_else(|| all().find(|object| object.name() == name));
        found.cloned().ok_or_else(|| {
            let hint = suggest::closest(name, all().map(Object::name)).map(|meant| Note::DidYouMean(meant.into()));
            [Note::NoSuchTarget(format!("{kind} {name}").into())].into_iter().chain(hint).collect()
        })
    }
}
