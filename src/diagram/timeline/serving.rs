//! Under the bars: how many Pods serve, stacked by revision, with the gaps and the rollouts marked.

use super::strips::Level;
use super::{CODE, MARGIN, SMALL, Sheet, Strip, duration_in_brief};
use crate::diagram::Font;
use crate::diagram::palette::{
    DANGER, DANGER_SOFT, EDGE, GOOD, MUTED, TEXT, revision_class, revision_colour,
};
use crate::diagram::shape::{CENTRED, RIGHT_ALIGNED, Shape, px, rect};
use crate::explain::tr;
use crate::object::Kind;
use crate::trace::Rollout;

/// Above the stacks, for the verdict and the rollouts.
pub const HEAD: f32 = 44.0;
const VERDICT: Font = Font::Bold(11.0);

impl Sheet<'_> {
    pub(super) fn strip(&mut self, strip: &Strip, top: f32, height: f32) {
        let l = self.language;
        let (ceiling, floor) = (top + HEAD, top + height);
        let room = self.left - MARGIN - 6.0;
        let most = strip
            .levels
            .iter()
            .map(Level::total)
            .max()
            .unwrap_or(0)
            .max(1);
        let counted = if strip.key.kind == Kind::SERVICE {
            tr!(l, "serving", "在服务")
        } else {
            tr!(l, "Pods Ready", "就绪的 Pod")
        };
        let name = Shape::text(
            "object",
            MARGIN,
            floor - 18.0,
            CODE,
            CODE.shorten(&strip.key.name, room),
        );
        self.shapes.push(name.fill(TEXT));
        self.shapes
            .push(Shape::text("caption", MARGIN, floor - 4.0, SMALL, counted).fill(MUTED));
        let scale = Shape::text(
            "scale",
            self.left - 4.0,
            ceiling + 8.0,
            SMALL,
            most.to_string(),
        );
        self.shapes.push(scale.fill(MUTED).with(RIGHT_ALIGNED));

        self.stacks(&strip.levels, floor, (floor - ceiling) / most as f32);
        let (verdict, class, colour) =
            match (self.gaps(&strip.levels, ceiling, floor), strip.fewest()) {
                (Some(gap), _) => (gap, "verdict bad", DANGER),
                (None, Some((_, fewest @ 1..))) => (
                    tr!(l, "never fewer than {fewest}", "始终不少于 {fewest} 个"),
                    "verdict",
                    GOOD,
                ),
                (None, _) => (String::new(), "verdict", GOOD),
            };
        let verdict = VERDICT.clip(&verdict, self.axis.right() - self.left);
        let from = strip.fewest().map_or(self.left, |(from, _)| self.x(from));
        let x = (from + 4.0).min(self.axis.right() - VERDICT.width(&verdict));
        self.shapes
            .push(Shape::text(class, x, top + 19.0, VERDICT, verdict).fill(colour));
        self.rollouts(&strip.rollouts, ceiling - 5.0);
    }

    fn end_of(&self, levels: &[Level], number: usize) -> f32 {
        levels
            .get(number + 1)
            .map_or(self.axis.right(), |next| self.x(next.from))
    }

    fn stacks(&mut self, levels: &[Level], floor: f32, unit: f32) {
        for slot in 0..Level::default().counts.len() {
            let mut path = String::new();
            for (number, level) in levels
                .iter()
                .enumerate()
                .filter(|(_, level)| level.counts[slot] > 0)
            {
                let base = floor - unit * level.counts[..slot].iter().sum::<i64>() as f32;
                let [left, right, base, height] = [
                    self.x(level.from),
                    self.end_of(levels, number),
                    base,
                    unit * level.counts[slot] as f32,
                ]
                .map(px);
                path += &format!("M{left} {base}v-{height}H{right}V{base}z");
            }
            if !path.is_empty() {
                let revision = slot as i64 + 1;
                let stack = Shape::path("stack", path).fill(revision_colour(revision));
                self.shapes
                    .push(Shape::group(revision_class(revision), vec![stack]));
            }
        }
    }

    /// Marks them, and says how long they lasted.
    fn gaps(&mut self, levels: &[Level], ceiling: f32, floor: f32) -> Option<String> {
        let (l, trace) = (self.language, &self.played.trace);
        let (mut total, mut is_open) = (None, false);
        for (number, level) in levels.iter().enumerate().filter(|(_, level)| level.is_gap) {
            let next = levels.get(number + 1);
            let until = next.map_or(self.window.end - 1, |next| next.from);
            *total.get_or_insert_default() += trace.time_between(level.from, until);
            is_open = next.is_none();
            let from = self.x(level.from);
            let at = rect(
                from,
                ceiling,
                (self.end_of(levels, number) - from).max(2.0),
                floor - ceiling,
            );
            let mark = if at.width >= 12.0 { "0" } else { "" };
            let mark = Shape::text(
                "",
                from + at.width / 2.0,
                (ceiling + floor) / 2.0 + 4.0,
                VERDICT,
                mark.into(),
            );
            let gap = Shape::rectangle("", at, 0.0)
                .fill(DANGER_SOFT)
                .stroke(DANGER);
            self.shapes.push(Shape::group(
                "gap",
                vec![gap, mark.fill(DANGER).with(CENTRED)],
            ));
        }
        let lasted = duration_in_brief(total?);
        Some(if is_open {
            tr!(l, "✕ none at the end", "✕ 结束时一个也没有")
        } else {
            tr!(l, "✕ none for {lasted}", "✕ 中断了 {lasted}")
        })
    }

    fn rollouts(&mut self, rollouts: &[Rollout], y: f32) {
        let (l, mut taken) = (self.language, self.left);
        for (number, rollout) in rollouts.iter().enumerate() {
            let next = rollouts.get(number + 1).map(|next| self.x(next.begun));
            let from = self.x(rollout.begun);
            let (to, label, end) = match rollout.finished {
                Some(finished) => {
                    let took =
                        duration_in_brief(self.played.trace.time_between(rollout.begun, finished));
                    (
                        self.x(finished),
                        tr!(l, "rolled out in {took}", "发布用时 {took}"),
                        "v3",
                    )
                }
                None => (
                    next.unwrap_or(self.axis.right()),
                    tr!(l, "rollout unfinished", "发布未完成"),
                    "",
                ),
            };
            let bracket = format!("M{} {}v-3H{}{end}", px(from), px(y + 3.0), px(to));
            self.shapes
                .push(Shape::path("bracket", bracket).stroke(EDGE));
            let width = SMALL.width(&label);
            let x = (from + 3.0).min(self.axis.right() - width).max(taken);
            if x + width <= self.axis.right() + super::OVERHANG {
                taken = x + width + 8.0;
                self.shapes
                    .push(Shape::text("caption", x, y - 4.0, SMALL, label).fill(MUTED));
            }
        }
    }
}
