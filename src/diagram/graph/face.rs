//! What a card says, and how much room that takes.

use super::forest::{Forest, Look, Member, Presence};
use super::progress::{self, Stage};
use super::state::{image_in_brief, state_of};
use super::{Card, Tone};
use crate::base::{Language, Text};
use crate::diagram::Font;
use crate::diagram::palette::{
    BUSY, Colour, DANGER, DANGER_SOFT, EDGE, GOOD, MUTED, PANEL, SUNKEN, TEXT, revision_colour,
};
use crate::diagram::shape::{CENTRED, RIGHT_ALIGNED, Rect, Shape, rect};
use crate::explain::{short_kind, short_name, tr};
use crate::object::{Kind, Object, Pod, Service, StatefulSet};
use crate::trace::{self, Actor};

const CAPTION: Font = Font::Sans(11.0);
const NAME: Font = Font::Mono(12.5);
const BADGE: Font = Font::Bold(11.0);
const CODE: Font = Font::Mono(11.0);
const PADDING: f32 = 9.0;
const HEIGHT: f32 = 47.0;
const FOLD_HEIGHT: f32 = 28.0;
const LINE_HEIGHT: f32 = 15.0;
const MOST_FINALIZERS: usize = 3;
/// Room kept for a badge, so that a card keeps its width as its state changes.
const USUAL_BADGE: f32 = 66.0;
const WIDEST: f32 = 250.0;

#[derive(Default)]
pub struct Face {
    caption: String,
    name: String,
    badge: String,
    /// Beside the name: the image, and the restarts.
    tag: String,
    stages: Vec<Stage>,
    /// Labels, a selector or settings, where they are what ties the object to others.
    detail: Option<String>,
    finalizers: Vec<String>,
    pub card: Card,
}

impl Face {
    pub fn of(forest: &Forest<'_>, member: &Member, language: Language) -> Self {
        let mut face = Self::default();
        face.card.id = member.id.clone();
        match &member.look {
            Look::Stored(object, presence) => {
                face.describe(forest, member, object, *presence, language)
            }
            Look::Phantom {
                kind,
                name,
                is_elsewhere,
                is_unknown,
            } => {
                face.card.kind = kind.clone();
                face.card.tone = Tone::Gone;
                face.card.title = format!("{kind} {name}:");
                face.caption = kind.to_string();
                face.name = name.to_string();
                face.badge = if *is_unknown {
                    tr!(language, "unknown", "未知")
                } else if *is_elsewhere {
                    tr!(language, "not here", "不在此处")
                } else {
                    tr!(language, "no such UID", "无此 UID")
                };
            }
        }
        face
    }

    /// Stands for the siblings that there is no room for.
    pub fn more(id: &str, fold: &str, count: usize, language: Language) -> Self {
        let name = tr!(language, "+ {count} more", "还有 {count} 个");
        let card = Card {
            id: format!("more/{id}").into(),
            title: name.clone(),
            fold: Some(Text::from(fold)),
            ..Card::default()
        };
        Self {
            name,
            card,
            ..Self::default()
        }
    }

    pub fn narrow(&mut self, object: &Object) {
        if let Some((kind, rest)) = self
            .caption
            .split_once(" · ")
            .filter(|_| trace::revision(object).is_some())
        {
            (self.caption, self.name) = (kind.into(), rest.into());
        }
    }

    pub fn set_badge(&mut self, (badge, tone): (String, Tone)) {
        self.badge = badge;
        self.card.tone = tone;
    }

    fn describe(
        &mut self,
        forest: &Forest<'_>,
        member: &Member,
        object: &Object,
        presence: Presence,
        language: Language,
    ) {
        let parent = member
            .parent
            .and_then(|parent| forest.members[parent].object());
        self.set_badge(match presence {
            Presence::Ghost => (tr!(language, "deleted", "已删除"), Tone::Gone),
            Presence::Live if object.is_terminating() => ("Terminating".into(), Tone::Bad),
            Presence::Live => state_of(object, parent, language),
        });
        self.caption = caption_of(forest, member, object, language);
        // Under its owner, a generated name needs only the part that differs.
        let suffix = parent
            .filter(|parent| match object.kind {
                Kind::POD => parent.kind != Kind::STATEFUL_SET,
                kind => kind == Kind::CONTROLLER_REVISION,
            })
            .and_then(|parent| object.name().strip_prefix(parent.name()))
            .filter(|suffix| suffix.starts_with('-'));
        self.name = suffix.map_or_else(|| short_name(object.name()), |suffix| format!("…{suffix}"));
        // A ReplicaSet names the image for all its Pods.
        if parent.is_none_or(|parent| parent.kind != Kind::REPLICA_SET) {
            self.tag = image_in_brief(object).unwrap_or_default();
        }
        if let Some(pod) = Pod::of(object).filter(|_| presence == Presence::Live) {
            self.stages = progress::stages(&pod);
            if pod.restarts() > 0 {
                self.tag = format!("{} ↻{}", self.tag, pod.restarts())
                    .trim_start()
                    .into();
            }
        }
        self.detail = detail_of(member, object);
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
        self.card.title = object.key().to_string();
        self.card.uid = Some(object.uid());
        self.card.kind = object.kind.name().into();
        self.card.keeper = keeper_of(object.kind);
        self.card.revision = forest
            .trace
            .first_revision_of(object)
            .or((object.kind == Kind::POD).then_some(1));
    }

    fn tag_width(&self) -> f32 {
        if self.tag.is_empty() {
            0.0
        } else {
            CODE.width(&self.tag) + 8.0
        }
    }

    pub fn width(&self) -> f32 {
        let first_line =
            CAPTION.width(&self.caption) + 6.0 + BADGE.width(&self.badge).max(USUAL_BADGE);
        let second_line = NAME.width(&self.name) + self.tag_width();
        let lines = self
            .detail
            .iter()
            .chain(&self.finalizers)
            .map(|line| CODE.width(line));
        (lines.fold(first_line.max(second_line), f32::max) + 2.0 * PADDING).min(WIDEST)
    }

    pub fn height(&self) -> f32 {
        if self.card.fold.is_some() {
            FOLD_HEIGHT
        } else {
            HEIGHT + (self.detail.iter().len() + self.finalizers.len()) as f32 * LINE_HEIGHT
        }
    }

    pub fn place(self, x: f32, y: f32, width: f32) -> Card {
        let at = rect(0.0, 0.0, width, self.height());
        let shapes = if self.card.fold.is_some() {
            let label = Shape::text("unfold", width / 2.0, 18.0, BADGE, self.name.clone());
            vec![
                Shape::rectangle("body", at, 8.0).fill(SUNKEN).stroke(EDGE),
                label.fill(TEXT).with(CENTRED),
            ]
        } else {
            self.shapes(at)
        };
        Card {
            at: Rect { x, y, ..at },
            title: format!("{} {}", self.card.title, self.badge)
                .trim_end()
                .to_owned(),
            shapes,
            ..self.card
        }
    }

    fn shapes(&self, at: Rect) -> Vec<Shape> {
        let (room, right) = (at.width - 2.0 * PADDING, at.width - PADDING);
        let kind = self.caption.split(' ').next().unwrap_or_default();
        let badge = BADGE.clip(
            &self.badge,
            room - CAPTION.width(kind).min(room / 2.0) - 4.0,
        );
        let caption = CAPTION.clip(&self.caption, room - BADGE.width(&badge) - 4.0);
        let is_gone = self.card.tone == Tone::Gone;
        let name = Shape::text(
            "name",
            PADDING,
            35.0,
            NAME,
            NAME.shorten(&self.name, room - self.tag_width()),
        );
        let tag = Shape::text("tag", right, 35.0, CODE, self.tag.clone());
        let mut shapes = vec![
            self.body(at),
            Shape::text("caption", PADDING, 18.0, CAPTION, caption).fill(MUTED),
            Shape::text("badge", right, 18.0, BADGE, badge)
                .fill(self.badge_colour())
                .with(RIGHT_ALIGNED),
            if is_gone {
                name.fill(MUTED)
                    .with(&[("text-decoration", "line-through")])
            } else {
                name.fill(TEXT)
            },
            tag.fill(if is_gone { MUTED } else { self.own_colour() })
                .with(RIGHT_ALIGNED),
            progress::bars(
                &self.stages,
                rect(PADDING, at.height - 7.0, room, 3.0),
                self.own_colour(),
            ),
        ];
        let ink = if self.card.tone == Tone::Bad {
            DANGER
        } else {
            BUSY
        };
        let details = self.detail.iter().map(|text| ("detail", MUTED, text));
        let finalizers = self.finalizers.iter().map(|text| ("finalizer", ink, text));
        for (line, (class, ink, text)) in details.chain(finalizers).enumerate() {
            let y = HEIGHT + 3.0 + line as f32 * LINE_HEIGHT;
            shapes.push(Shape::text(class, PADDING, y, CODE, CODE.shorten(text, room)).fill(ink));
        }
        shapes
    }

    /// That of its revision, or else of its controller.
    fn own_colour(&self) -> Colour {
        let of_keeper = self.card.keeper.map_or(EDGE, Colour::of);
        self.card.revision.map_or(of_keeper, revision_colour)
    }

    fn badge_colour(&self) -> Colour {
        match self.card.tone {
            Tone::Good if self.card.revision.is_none() => GOOD,
            Tone::Plain | Tone::Good if self.own_colour() != EDGE => self.own_colour(),
            Tone::Busy => BUSY,
            Tone::Bad => DANGER,
            Tone::Plain | Tone::Good | Tone::Gone => MUTED,
        }
    }

    fn body(&self, at: Rect) -> Shape {
        let body = Shape::rectangle("body", at, 8.0);
        let (wash, outline) = match self.card.tone {
            Tone::Gone => {
                return body
                    .fill(PANEL)
                    .stroke(EDGE)
                    .with(&[("stroke-dasharray", "4 3")]);
            }
            Tone::Plain | Tone::Busy => (PANEL, self.own_colour()),
            Tone::Good => (self.own_colour().tint(10), self.own_colour()),
            Tone::Bad => (
                DANGER_SOFT,
                self.card.revision.map_or(DANGER, revision_colour),
            ),
        };
        body.fill(wash)
            .stroke(outline)
            .with(&[("stroke-width", "1.5")])
    }
}

fn caption_of(forest: &Forest<'_>, member: &Member, object: &Object, language: Language) -> String {
    let mut caption = short_kind(object.kind).to_owned();
    if member.is_orphan {
        caption += &tr!(language, " · no owner", " · 无所有者");
    } else if let Some(number) = revision_of(forest, object) {
        caption += &tr!(language, " · rev {number}", " · 版本 {number}");
    }
    if Service::of(object).is_some_and(|service| service.is_headless()) {
        caption += " · headless";
    }
    if !["", "default"].contains(&object.namespace()) && object.kind != Kind::LEASE {
        caption += &format!(" · {}", object.namespace());
    }
    caption
}

/// What an owner made has its owner's labels, which would only be repeated.
fn detail_of(member: &Member, object: &Object) -> Option<String> {
    const LONGEST: usize = 24;
    let (prefix, pairs) = match object.kind {
        Kind::SERVICE => ("→ ", &object.spec()["selector"]),
        Kind::POD if member.parent.is_none() => ("", object.labels()),
        Kind::CONFIG_MAP if member.parent.is_none() => ("", &object["data"]),
        _ => return None,
    };
    let pairs = pairs
        .entries()
        .iter()
        .map(|(key, value)| format!("{key}={}", value.str()));
    let text = pairs.take(3).collect::<Vec<_>>().join(" ");
    (1..=LONGEST)
        .contains(&text.len())
        .then(|| format!("{prefix}{text}"))
}

fn keeper_of(kind: Kind) -> Option<Actor> {
    match kind {
        Kind::DEPLOYMENT => Some(Actor::Deployment),
        Kind::REPLICA_SET => Some(Actor::ReplicaSet),
        Kind::REPLICATION_CONTROLLER => Some(Actor::ReplicationController),
        Kind::STATEFUL_SET => Some(Actor::StatefulSet),
        Kind::ENDPOINT_SLICE => Some(Actor::EndpointSlice),
        Kind::SERVICE => Some(Actor::EndpointSlice),
        Kind::DAEMON_SET => Some(Actor::DaemonSet),
        Kind::JOB => Some(Actor::Job),
        Kind::CRON_JOB => Some(Actor::CronJob),
        Kind::AUTOSCALER => Some(Actor::Autoscaler),
        Kind::DISRUPTION_BUDGET => Some(Actor::Disruption),
        Kind::RESOURCE_QUOTA => Some(Actor::Quota),
        _ => None,
    }
}

fn revision_of(forest: &Forest<'_>, object: &Object) -> Option<i64> {
    match object.kind {
        Kind::POD => {
            let revision = object.sibling(
                Kind::CONTROLLER_REVISION,
                object.labels()[StatefulSet::REVISION_LABEL].as_str()?,
            );
            forest.members[forest.named(&revision)?].object()?["revision"].as_int()
        }
        _ => trace::revision(object),
    }
}
