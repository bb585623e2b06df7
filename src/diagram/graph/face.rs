//! What a card says, and how much room that takes.

use super::cast::{Cast, Look, Member, Presence};
use super::state::state_of;
use super::{Card, Label, Rect, Role, Tone};
use crate::base::{Language, Text};
use crate::diagram::Font;
use crate::explain::{short_kind, short_name, tr};
use crate::object::{Kind, Object, StatefulSet};
use crate::trace::{self, Actor};

const CAPTION: Font = Font::Sans(10.5);
const NAME: Font = Font::Mono(12.0);
const BADGE: Font = Font::Bold(10.5);
const FINALIZER: Font = Font::Mono(10.0);
const PADDING: f32 = 9.0;
const FINALIZER_HEIGHT: f32 = 15.0;
const MOST_FINALIZERS: usize = 3;
/// Room kept for a badge, so that a card keeps its width as its state changes.
const USUAL_BADGE: f32 = 64.0;
/// A long badge leaves at least this much of its line to the caption or name.
const BESIDE_BADGE: f32 = 40.0;
const WIDEST: f32 = 236.0;

pub struct Face {
    caption: String,
    name: String,
    badge: String,
    finalizers: Vec<String>,
    reserves_badge: bool,
    card: Card,
}

impl Face {
    pub fn of(cast: &Cast, member: &Member, language: Language, is_chip: bool) -> Self {
        let mut face = Self::bare(member.id.clone(), is_chip);
        match &member.look {
            Look::Stored(object, presence) => {
                face.describe(cast, member, object, *presence, language)
            }
            Look::Phantom {
                kind,
                name,
                is_elsewhere,
                is_unknown,
            } => {
                (face.card.kind, face.card.tone, face.caption, face.name) =
                    (kind.clone(), Tone::Gone, kind.to_string(), name.to_string());
                face.badge = if *is_unknown {
                    tr!(language, "unknown", "未知")
                } else if *is_elsewhere {
                    tr!(language, "not here", "不在此处")
                } else {
                    tr!(language, "no such UID", "无此 UID")
                };
                face.card.title = format!("{kind} {name}: {}", face.badge);
            }
        }
        face
    }

    /// Stands for the siblings that there is no room for.
    pub fn more(id: Text, count: usize, language: Language) -> Self {
        let mut face = Self::bare(id, true);
        face.name = tr!(language, "+ {count} more", "还有 {count} 个");
        face.card.title = face.name.clone();
        face
    }

    fn bare(id: Text, is_chip: bool) -> Self {
        let (kind, title, at) = (Text::default(), String::new(), Rect::default());
        let card = Card {
            id,
            uid: None,
            kind,
            title,
            at,
            is_chip,
            tone: Tone::Plain,
            keeper: None,
            labels: Vec::new(),
        };
        Self {
            caption: String::new(),
            name: String::new(),
            badge: String::new(),
            finalizers: Vec::new(),
            reserves_badge: false,
            card,
        }
    }

    fn describe(
        &mut self,
        cast: &Cast,
        member: &Member,
        object: &Object,
        presence: Presence,
        language: Language,
    ) {
        let parent = member
            .parent
            .and_then(|parent| cast.members[parent].object());
        (self.badge, self.card.tone) = match presence {
            Presence::Ghost => (tr!(language, "deleted", "已删除"), Tone::Gone),
            Presence::Live if object.is_terminating() => ("Terminating".into(), Tone::Bad),
            Presence::Live => state_of(object, parent, language),
        };
        let elsewhere = Some(object.namespace())
            .filter(|namespace| !["", "default"].contains(namespace) && object.kind != Kind::LEASE);
        let revision =
            revision_of(cast, object).map(|number| tr!(language, "rev {number}", "版本 {number}"));
        let orphan = member
            .is_orphan
            .then(|| tr!(language, "no owner", "无所有者"));
        let caption = [
            Some(short_kind(object.kind)),
            orphan.as_deref().or(revision.as_deref()),
            elsewhere,
        ];
        self.caption = caption
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" · ");
        // Under its owner, a generated name needs only the part that differs.
        let suffix = parent
            .filter(|parent| object.kind == Kind::POD && parent.kind != Kind::STATEFUL_SET)
            .and_then(|parent| {
                object
                    .name()
                    .strip_prefix(parent.name())
                    .filter(|suffix| suffix.starts_with('-'))
            });
        self.name = match (suffix, revision) {
            (Some(suffix), _) => format!("…{suffix}"),
            (_, Some(revision))
                if self.card.is_chip && object.kind == Kind::CONTROLLER_REVISION =>
            {
                revision
            }
            (_, Some(_)) if self.card.is_chip => {
                format!(
                    "{} r{}",
                    object.name(),
                    revision_of(cast, object).unwrap_or_default()
                )
            }
            _ => short_name(object.name()),
        };
        // Every claim, volume and Pod of a Job has a finalizer, which matters only once it is deleted.
        let is_usual =
            |name: &str| name.ends_with("-protection") || name.ends_with("/job-tracking");
        let matters = |name: &&str| {
            presence == Presence::Live && (object.is_terminating() || !is_usual(name))
        };
        self.finalizers = object
            .finalizers()
            .strings()
            .filter(matters)
            .take(MOST_FINALIZERS)
            .map(|name| format!("⚑ {name}"))
            .collect();
        self.reserves_badge = !self.card.is_chip || object.kind == Kind::POD;
        self.card.title = format!("{} {}", object.key(), self.badge)
            .trim_end()
            .to_owned();
        (self.card.uid, self.card.kind, self.card.keeper) = (
            Some(object.uid()),
            object.kind.name().into(),
            keeper_of(object.kind),
        );
    }

    pub fn width(&self) -> f32 {
        let badge = BADGE.width(&self.badge).max(if self.reserves_badge {
            USUAL_BADGE
        } else {
            0.0
        }) + 6.0;
        let beside = if self.card.is_chip {
            NAME.width(&self.name)
        } else {
            CAPTION.width(&self.caption)
        };
        let first_line = badge + beside.max(BESIDE_BADGE);
        let finalizers = self
            .finalizers
            .iter()
            .map(|finalizer| FINALIZER.width(finalizer));
        (finalizers
            .chain([NAME.width(&self.name)])
            .fold(first_line, f32::max)
            + 2.0 * PADDING)
            .min(WIDEST)
    }

    fn head_height(&self) -> f32 {
        if self.card.is_chip { 28.0 } else { 46.0 }
    }

    pub fn height(&self) -> f32 {
        self.head_height() + self.finalizers.len() as f32 * FINALIZER_HEIGHT
    }

    pub fn place(self, x: f32, y: f32, width: f32) -> Card {
        let room = width - 2.0 * PADDING;
        let badge = BADGE.clip(&self.badge, room - BESIDE_BADGE);
        let beside_badge = room - BADGE.width(&badge) - 4.0;
        let label = |role, y, text| Label {
            x: if role == Role::Badge {
                width - PADDING
            } else {
                PADDING
            },
            y,
            text,
            role,
        };
        let mut labels = match self.card.is_chip {
            true => vec![label(
                Role::Name,
                18.0,
                NAME.shorten(&self.name, beside_badge),
            )],
            false => vec![
                label(
                    Role::Caption,
                    17.0,
                    CAPTION.clip(&self.caption, beside_badge),
                ),
                label(Role::Name, 35.0, NAME.shorten(&self.name, room)),
            ],
        };
        labels.push(label(
            Role::Badge,
            if self.card.is_chip { 18.0 } else { 17.0 },
            badge,
        ));
        for (line, finalizer) in self.finalizers.iter().enumerate() {
            labels.push(label(
                Role::Finalizer,
                self.head_height() + 5.0 + line as f32 * FINALIZER_HEIGHT,
                FINALIZER.shorten(finalizer, room),
            ));
        }
        Card {
            at: Rect {
                x,
                y,
                width,
                height: self.height(),
            },
            labels,
            ..self.card
        }
    }
}

fn keeper_of(kind: Kind) -> Option<Actor> {
    match kind {
        Kind::DEPLOYMENT => Some(Actor::Deployment),
        Kind::REPLICA_SET => Some(Actor::ReplicaSet),
        Kind::REPLICATION_CONTROLLER => Some(Actor::ReplicationController),
        Kind::STATEFUL_SET => Some(Actor::StatefulSet),
        Kind::ENDPOINT_SLICE => Some(Actor::EndpointSlice),
        Kind::DAEMON_SET => Some(Actor::DaemonSet),
        Kind::JOB => Some(Actor::Job),
        Kind::CRON_JOB => Some(Actor::CronJob),
        Kind::AUTOSCALER => Some(Actor::Autoscaler),
        Kind::DISRUPTION_BUDGET => Some(Actor::Disruption),
        Kind::RESOURCE_QUOTA => Some(Actor::Quota),
        _ => None,
    }
}

fn revision_of(cast: &Cast, object: &Object) -> Option<i64> {
    match object.kind {
        Kind::POD => {
            let revision = object.sibling(
                Kind::CONTROLLER_REVISION,
                object.labels()[StatefulSet::REVISION_LABEL].as_str()?,
            );
            cast.members[cast.named(&revision)?].object()?["revision"].as_int()
        }
        _ => trace::revision(object),
    }
}
