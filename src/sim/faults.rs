//! The `sim` steps: what happens to a cluster from outside its API.

use super::{Cluster, start_operator};
use crate::base::suggest;
use crate::object::{Key, Kind, Lookup, Object, Quantity};
use crate::trace::{Actor, EntryId, Halted, MANAGERS, Note};

const CONTROLLER_MANAGER: &str = "controller-manager";

/// The error is what to tell the reader.
type Outcome = Result<(), Vec<Note>>;

impl Cluster {
    /// `words` are those after `sim`.
    pub fn inject(&mut self, words: &[String], cause: EntryId) -> Outcome {
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let (words, namespace) = match &words[..] {
            [words @ .., "-n" | "--namespace", namespace] => (words, Some(*namespace)),
            words => (words, None),
        };
        if let ["load", target, amount] = words[..] {
            return self.load(target, namespace, amount, cause);
        }
        let [verb, target] = words[..] else {
            return Err(vec![Note::UnknownFault]);
        };
        match (verb, target.split_once('/')) {
            ("stop" | "start", None) => self.switch(target, verb == "start", cause),
            ("stop", Some(("node", name))) => self.stop_node(name, cause),
            ("start", Some(("node", name))) => self.start_node(name, cause),
            ("ready" | "unready", Some(("pod", name))) => {
                self.set_readiness(name, namespace, verb == "ready", cause)
            }
            _ => Err(vec![Note::UnknownFault]),
        }
    }

    fn stop_node(&mut self, name: &str, cause: EntryId) -> Outcome {
        let node = self.find(Kind::NODE, None, name)?;
        self.machines
            .borrow_mut()
            .stopped_nodes
            .entry(name.into())
            .or_insert(self.now());
        self.set_halted(Halted::Kubelet(name.into()), true);
        if let Some(controllers) = &mut self.managers.controllers {
            controllers.poke_actor(Actor::NodeLifecycle, &node.key(), cause);
        }
        Ok(())
    }

    fn start_node(&mut self, name: &str, cause: EntryId) -> Outcome {
        let node = self.find(Kind::NODE, None, name)?;
        self.machines.borrow_mut().stopped_nodes.remove(name);
        self.set_halted(Halted::Kubelet(name.into()), false);
        self.node_agents
            .poke_actor(Actor::Kubelet, &node.key(), cause);
        for pod in self
            .plane
            .borrow()
            .store()
            .lookup(&Lookup::PodsOnNode(name.into()))
        {
            self.machines.borrow_mut().ask_for_sync(&pod.uid());
            self.node_agents.poke(&pod.key(), Some(cause));
        }
        Ok(())
    }

    fn set_readiness(
        &mut self,
        name: &str,
        namespace: Option<&str>,
        is_ready: bool,
        cause: EntryId,
    ) -> Outcome {
        let pod = self.find(Kind::POD, namespace, name)?;
        self.set_halted(Halted::ReadinessProbe(pod.uid()), !is_ready);
        let machines = &mut *self.machines.borrow_mut();
        if is_ready {
            machines.unready_pods.remove(&pod.uid());
        } else {
            machines.unready_pods.insert(pod.uid());
        }
        machines.ask_for_sync(&pod.uid());
        self.node_agents.poke(&pod.key(), Some(cause));
        Ok(())
    }

    fn set_halted(&self, what: Halted, is_halted: bool) {
        self.plane
            .borrow_mut()
            .host
            .trace
            .set_halted(what, is_halted);
    }

    /// Starts or stops a controller manager or an operator.
    fn switch(&mut self, target: &str, is_on: bool, cause: EntryId) -> Outcome {
        let (plane, cause) = (&mut *self.plane.borrow_mut(), Some(cause));
        let which = MANAGERS
            .iter()
            .position(|name| *name == target)
            .filter(|position| self.managers.has(*position));
        if target == CONTROLLER_MANAGER || which.is_some() {
            if is_on {
                self.managers.start(which, plane, cause)
            } else {
                self.managers.stop(which, cause)
            }
            plane.host.trace.set_halted(
                Halted::ControllerManager,
                self.managers.processes().next().is_none(),
            );
        } else if let Some((declaration, process)) = self
            .operators
            .iter_mut()
            .find(|(it, _)| *it.name == *target)
        {
            *process = is_on.then(|| {
                process
                    .take()
                    .unwrap_or_else(|| start_operator(declaration, plane, cause))
            });
            plane
                .host
                .trace
                .set_halted(Halted::Operator(target.into()), !is_on);
        } else {
            let names = self
                .operators
                .iter()
                .map(|(it, _)| &*it.name)
                .chain([CONTROLLER_MANAGER]);
            let hint = suggest::closest(target, names)
                .map_or(Note::UnknownFault, |meant| Note::DidYouMean(meant.into()));
            return Err(vec![Note::NoSuchTarget(target.into()), hint]);
        }
        Ok(())
    }

    /// Sets the CPU that a workload's Pods use together, which is all that an autoscaler can measure.
    fn load(
        &mut self,
        target: &str,
        namespace: Option<&str>,
        amount: &str,
        cause: EntryId,
    ) -> Outcome {
        let (kind, name) = target.split_once('/').unwrap_or_default();
        let kind = self
            .plane
            .borrow()
            .store()
            .kind_typed(kind)
            .filter(|kind| kind.is_scalable());
        let amount = Quantity::parse(amount)
            .ok()
            .filter(|amount| amount.millis() >= 0);
        let (kind, amount) = kind.zip(amount).ok_or(vec![Note::UnknownFault])?;
        let workload = self.find(kind, namespace, name)?;
        self.machines
            .borrow_mut()
            .loads
            .insert(workload.key(), amount);
        if let Some(controllers) = &mut self.managers.controllers {
            for autoscaler in self
                .plane
                .borrow()
                .store()
                .list(Kind::AUTOSCALER, workload.namespace())
            {
                controllers.poke_actor(Actor::Autoscaler, &autoscaler.key(), cause);
            }
        }
        Ok(())
    }

    /// Unless a namespace is given: in the default one, or else in any.
    fn find(&self, kind: Kind, namespace: Option<&str>, name: &str) -> Result<Object, Vec<Note>> {
        let plane = self.plane.borrow();
        let all = || plane.store().list(kind, namespace.unwrap_or_default());
        let found = plane
            .store()
            .get(&Key::new(kind, namespace.unwrap_or("default"), name))
            .or_else(|| all().find(|object| object.name() == name));
        found.cloned().ok_or_else(|| {
            let hint = suggest::closest(name, all().map(Object::name))
                .map(|meant| Note::DidYouMean(meant.into()));
            [Note::NoSuchTarget(format!("{kind} {name}").into())]
                .into_iter()
                .chain(hint)
                .collect()
        })
    }
}
