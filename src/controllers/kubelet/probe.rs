//! Startup, readiness and liveness probes. The ticks at which nothing would change are skipped.

use std::time::Duration;

use super::Turn;
use super::container::{Container, Run};
use super::start::whole_seconds;
use super::worker::Worker;
use crate::base::time::seconds;
use crate::base::{Time, Value};
use crate::controllers::NEVER;
use crate::object::probed_port;
use crate::runtime::{EVENT_REFILL, Report};
use crate::trace::{KubeletWhy, Probe};

/// A real kubelet syncs once more a second after a container's start.
const SECOND_LOOK: Duration = Duration::from_secs(1);

struct Prober {
    probe: Probe,
    period: Duration,
    /// Its ticks are whole periods after this.
    phase: Time,
    /// Ticks before this are passed over.
    first: Time,
    /// The next tick that matters.
    next: Option<Time>,
    /// The last result, and how many like it in a row.
    streak: (bool, i64),
    /// None until a threshold has been reached.
    verdict: Option<bool>,
    /// When a failure was last put into an Event.
    told: Option<Time>,
}

#[derive(Default)]
pub struct Probers(Vec<Prober>);

impl Prober {
    /// The first one at or after a time.
    fn tick_from(&self, time: Time) -> Time {
        let periods = time
            .max(self.first)
            .since(self.phase)
            .as_micros()
            .div_ceil(self.period.as_micros());
        self.phase + Duration::from_micros((periods * self.period.as_micros()) as u64)
    }
}

impl Probers {
    /// The ticks have run since the Pod was admitted.
    pub fn new(container: &Value, admitted: Time, started: Time) -> Self {
        let mut probers = Vec::new();
        for probe in [Probe::Startup, Probe::Readiness, Probe::Liveness] {
            let spec = &container[probe.field()];
            if spec.exists() {
                let mut prober = Prober {
                    probe,
                    period: seconds(spec["periodSeconds"].int().max(1)),
                    phase: admitted,
                    first: started + seconds(spec["initialDelaySeconds"].int()),
                    next: None,
                    streak: (false, 0),
                    verdict: None,
                    told: None,
                };
                prober.next = Some(prober.tick_from(started));
                probers.push(prober);
            }
        }
        probers.shrink_to_fit();
        Self(probers)
    }

    pub fn hold(&mut self, until: Time) {
        for prober in &mut self.0 {
            prober.first = prober.first.max(until);
            prober.next = Some(prober.tick_from(until));
        }
    }

    fn get(&self, probe: Probe) -> Option<&Prober> {
        self.0.iter().find(|prober| prober.probe == probe)
    }

    /// True where there is no such probe.
    fn has_passed(&self, probe: Probe) -> bool {
        self.get(probe)
            .is_none_or(|prober| prober.verdict == Some(true))
    }

    pub fn has_started(&self) -> bool {
        self.has_passed(Probe::Startup)
    }

    pub fn is_ready(&self) -> bool {
        self.has_started() && self.has_passed(Probe::Readiness)
    }

    pub fn has_failed(&self, probe: Probe) -> bool {
        self.get(probe)
            .is_some_and(|prober| prober.verdict == Some(false))
    }

    pub fn has_run(&self, probe: Probe) -> bool {
        self.get(probe).is_some_and(|prober| prober.streak.1 > 0)
    }

    /// The others wait for the startup probe.
    fn active(&self) -> impl Iterator<Item = (usize, &Prober)> {
        let has_started = self.has_started();
        self.0
            .iter()
            .enumerate()
            .filter(move |(_, prober)| (prober.probe == Probe::Startup) != has_started)
    }
}

impl Run {
    fn listens_for(&self, handler: &Value, container: &Value) -> bool {
        match probed_port(handler, container) {
            None => true,
            Some(Ok(port)) => self
                .acts
                .ports
                .as_ref()
                .is_none_or(|ports| ports.contains(&port)),
            Some(Err(_)) => false,
        }
    }

    /// Whether a probe or a hook succeeds at this time.
    pub fn answers(&self, handler: &Value, container: &Value, time: Time) -> bool {
        self.is_healthy(time) && self.listens_for(handler, container)
    }

    /// The next time at which `answers` changes.
    fn turning_point(&self, handler: &Value, container: &Value, time: Time) -> Option<Time> {
        let age = time.since(self.started);
        let ahead = [self.acts.warm_up, self.acts.fails_after]
            .into_iter()
            .find(|point| age < *point && *point < NEVER)?;
        self.listens_for(handler, container)
            .then_some(self.started + ahead)
    }

    pub fn will_answer(&self, handler: &Value, container: &Value, now: Time) -> bool {
        let is_healthy_soon = self.acts.warm_up < self.acts.fails_after
            && now.since(self.started) < self.acts.fails_after;
        is_healthy_soon && self.listens_for(handler, container)
    }
}

impl Container {
    /// A container that is being stopped is probed no more.
    fn probed_run(&self) -> Option<&Run> {
        self.running().filter(|run| run.grace.is_none())
    }

    pub fn next_probe(&self) -> Option<Time> {
        self.probed_run()?
            .probers
            .active()
            .filter_map(|(_, prober)| prober.next)
            .min()
    }

    /// Runs one prober's tick, and says whether its verdict changed.
    fn tick(&mut self, turn: &mut Turn<'_, '_>, position: usize, address: &str) -> bool {
        let (container, name, field_path, now) = (
            self.spec(turn.pod),
            self.name.clone(),
            self.field_path(),
            turn.now,
        );
        let Some(run) = &mut self.run else {
            return false;
        };
        let probe = run.probers.0[position].probe;
        let spec = &container[probe.field()];
        let (passes, turning_point) = (
            run.answers(spec, container, now),
            run.turning_point(spec, container, now),
        );
        let prober = &mut run.probers.0[position];
        let count = if prober.streak.0 == passes {
            prober.streak.1 + 1
        } else {
            1
        };
        prober.streak = (passes, count);
        let threshold = spec[if passes {
            "successThreshold"
        } else {
            "failureThreshold"
        }]
        .int();
        // A probe that cannot even be made counts for nothing.
        let is_void = matches!(probed_port(spec, container), Some(Err(_)));
        let before = prober.verdict;
        if count >= threshold && !is_void {
            prober.verdict = Some(passes);
        }

        let mut is_heard = false;
        if !passes {
            // Those that were skipped since the last Event count too.
            let times = prober.told.map_or(1, |told| {
                (now.since(told).as_secs() / prober.period.as_secs()) as i64
            });
            let report = Report::new(
                turn.pod,
                "Warning",
                "Unhealthy",
                failure(probe, spec, container, address),
            );
            is_heard = turn.cx.record_event(Report {
                field_path: Some(field_path),
                times: times.clamp(1, count),
                ..report
            });
            if is_heard {
                prober.told = Some(now);
            }
        }
        let following = prober.tick_from(now + Duration::from_micros(1));
        let is_settled = prober.verdict == Some(passes) || is_void;
        prober.next = if !is_settled || is_heard {
            Some(following)
        } else {
            let next_event = (!passes && turn.cx.takes_repeats()).then(|| now + EVENT_REFILL);
            turning_point
                .into_iter()
                .chain(next_event)
                .min()
                .map(|time| prober.tick_from(time))
        };
        if is_settled && !passes && !is_heard {
            prober.streak.1 += prober.next.map_or(0, |next| {
                (next.since(following).as_secs() / prober.period.as_secs()) as i64
            });
        }

        let was_good = before.unwrap_or(probe == Probe::Liveness);
        let age = whole_seconds(now.since(run.started));
        match prober.verdict {
            Some(true) if !was_good && age > 0 => turn.decide(KubeletWhy::ProbePassed {
                container: name,
                probe,
                seconds: age,
            }),
            Some(false) if probe == Probe::Readiness && before != Some(false) => {
                turn.decide(KubeletWhy::ProbeFailed {
                    container: name,
                    probe,
                    failures: threshold,
                });
            }
            _ => {}
        }
        let has_given_up = probe == Probe::Startup && prober.verdict == Some(false);
        prober.verdict.is_some_and(|is_good| is_good != was_good)
            || has_given_up && before.is_none()
    }
}

impl Worker {
    /// Runs those that are due, and says whether a verdict changed.
    pub(super) fn run_probes(&mut self, turn: &mut Turn<'_, '_>) -> bool {
        let (address, now) = (self.address.as_deref().unwrap_or_default(), turn.now);
        let mut has_changed = false;
        for container in &mut self.containers {
            let Some(run) = container
                .probed_run()
                .filter(|run| run.end.is_none_or(|(end, _)| now < end))
            else {
                container.stop_probing();
                continue;
            };
            let had_started = run.probers.has_started();
            let due = run
                .probers
                .active()
                .filter(|(_, prober)| prober.next.is_some_and(|next| next <= now));
            for position in due.map(|(position, _)| position).collect::<Vec<_>>() {
                has_changed |= container.tick(turn, position, address);
            }
            if let Some(run) = container
                .run
                .as_mut()
                .filter(|run| !had_started && run.probers.has_started())
            {
                run.probers.hold(now);
            }
        }
        if has_changed {
            self.sync_by(now);
        }
        has_changed
    }

    /// A sync probes each container that is not ready, and its ticks then count from there.
    pub(super) fn hurry_readiness_probes(&mut self, turn: &mut Turn<'_, '_>) {
        let (address, now) = (self.address.as_deref().unwrap_or_default(), turn.now);
        for container in &mut self.containers {
            let Some(run) = container
                .probed_run()
                .filter(|run| run.probers.has_started() && !run.probers.is_ready())
            else {
                continue;
            };
            let Some((position, prober)) = run
                .probers
                .active()
                .find(|(_, prober)| prober.probe == Probe::Readiness)
            else {
                continue;
            };
            // Hurrying once for each run is enough to give the real timing.
            if prober.phase > self.admitted {
                continue;
            }
            let is_due = prober.first <= now;
            if let Some(run) = &mut container.run {
                let prober = &mut run.probers.0[position];
                prober.phase = now + SECOND_LOOK;
                prober.next = Some(prober.tick_from(now));
            }
            if is_due {
                container.tick(turn, position, address);
            }
        }
    }
}

impl Container {
    fn stop_probing(&mut self) {
        for prober in self.run.iter_mut().flat_map(|run| &mut run.probers.0) {
            prober.next = None;
        }
    }
}

fn failure(probe: Probe, spec: &Value, container: &Value, address: &str) -> String {
    let title = probe.title();
    let port = match probed_port(spec, container) {
        None => return format!("{title} probe failed: "),
        Some(Ok(port)) => port,
        Some(Err(name)) => {
            return format!(
                "{title} probe errored and resulted in unknown state: strconv.Atoi: parsing {name:?}: invalid syntax"
            );
        }
    };
    let (http, tcp) = (&spec["httpGet"], &spec["tcpSocket"]);
    let target = format!(
        "{}:{port}",
        http["host"].str_or(tcp["host"].str_or(address))
    );
    let refused = format!("dial tcp {target}: connect: connection refused");
    if http.exists() {
        let (scheme, path) = (
            http["scheme"].str().to_lowercase(),
            http["path"].str().trim_start_matches('/'),
        );
        format!("{title} probe failed: Get \"{scheme}://{target}/{path}\": {refused}")
    } else if tcp.exists() {
        format!("{title} probe failed: {refused}")
    } else {
        let timeout = spec["timeoutSeconds"].int();
        format!(
            "{title} probe failed: timeout: failed to connect service {target:?} within {timeout}s: context deadline exceeded"
        )
    }
}
