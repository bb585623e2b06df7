//! Turns what each frame shows into CSS animations, which all loop with one period.

use crate::diagram::shape::px;

/// Milliseconds that a change takes.
pub const CUT: u32 = 0;
pub const GLIDE: u32 = 450;
const TRAVEL: u32 = 800;

pub struct Clock {
    /// When each frame begins, in milliseconds, and then when the last one ends.
    starts: Vec<u32>,
    /// The frame that stays when nothing may move.
    poster: usize,
    /// Each is named for its position.
    animations: Vec<String>,
}

/// A shift, and then a scale in each direction.
#[derive(Clone, Copy)]
pub struct Pose {
    pub x: f32,
    pub y: f32,
    pub scale: (f32, f32),
}

impl Pose {
    pub fn at(x: f32, y: f32) -> Self {
        Self {
            x,
            y,
            scale: (1.0, 1.0),
        }
    }

    fn spelt(self, unit: &str) -> String {
        let shift = format!("translate({}{unit},{}{unit})", px(self.x), px(self.y));
        let [across, down] =
            [self.scale.0, self.scale.1].map(|scale| (scale * 1000.0).round() / 1000.0);
        if self.scale == (1.0, 1.0) {
            shift
        } else {
            format!("{shift} scale({across},{down})")
        }
    }
}

impl Clock {
    pub fn new(durations: &[u32], poster: usize) -> Self {
        let mut starts = vec![0];
        for duration in durations {
            starts.push(starts[starts.len() - 1] + duration);
        }
        Self {
            starts,
            poster,
            animations: Vec::new(),
        }
    }

    pub fn frames(&self) -> usize {
        self.starts.len() - 1
    }

    fn period(&self) -> u32 {
        self.starts[self.frames()]
    }

    fn percent(&self, time: u32) -> String {
        format!(
            "{}%",
            (f64::from(time) * 1e5 / f64::from(self.period())).round() / 1e3
        )
    }

    /// The class attribute that gives a property its value for each frame. Empty if it never changes.
    fn animate(&mut self, property: &str, values: &[String], change: u32) -> String {
        let (mut keyframes, mut first) = (String::new(), 0);
        for run in values.chunk_by(|a, b| a == b) {
            if run.len() == values.len() {
                return String::new();
            }
            let (from, until) = (self.starts[first], self.starts[first + run.len()]);
            let stops = match change {
                CUT if first + run.len() < values.len() => self.percent(from),
                _ => format!(
                    "{},{}",
                    self.percent(if first == 0 { 0 } else { from + change }),
                    self.percent(until)
                ),
            };
            let timing = if change == CUT {
                ";animation-timing-function:step-end"
            } else {
                ""
            };
            keyframes += &format!("{stops}{{{property}:{}{timing}}}", run[0]);
            first += run.len();
        }
        let number = self
            .animations
            .iter()
            .position(|known| *known == keyframes)
            .unwrap_or(self.animations.len());
        if number == self.animations.len() {
            self.animations.push(keyframes);
        }
        format!(" class=\"a{number}\"")
    }

    pub fn shown(&mut self, when: &dyn Fn(usize) -> bool, change: u32, content: &str) -> String {
        let values: Vec<String> = (0..self.frames())
            .map(|frame| u8::from(when(frame)).to_string())
            .collect();
        let at_rest = if when(self.poster) {
            ""
        } else {
            " opacity=\"0\""
        };
        format!(
            "<g{at_rest}{}>{content}</g>\n",
            self.animate("opacity", &values, change)
        )
    }

    pub fn posed(&mut self, pose: &dyn Fn(usize) -> Pose, change: u32, content: &str) -> String {
        let values: Vec<String> = (0..self.frames())
            .map(|frame| pose(frame).spelt("px"))
            .collect();
        let (at_rest, class) = (
            pose(self.poster).spelt(""),
            self.animate("transform", &values, change),
        );
        format!("<g transform=\"{at_rest}\"{class}>{content}</g>\n")
    }

    /// Shows one of `pictures` in each frame, drawing each different one only once.
    pub fn alternating(&mut self, pictures: &[String], change: u32) -> String {
        let mut drawn = String::new();
        for (frame, picture) in pictures.iter().enumerate() {
            if !picture.is_empty() && !pictures[..frame].contains(picture) {
                drawn += &self.shown(&|frame| pictures[frame] == *picture, change, picture);
            }
        }
        drawn
    }

    /// Sends a dot along a path of length 1 as a frame begins. A dash of no length with round ends is a dot.
    pub fn travelling(&self, frame: usize, path: &str) -> String {
        let delay = self.starts[frame];
        format!("<g class=\"dot\" opacity=\"0\" style=\"animation-delay:{delay}ms\">{path}</g>")
    }

    pub fn styles(&self) -> String {
        let (period, arrival, gone) = (
            self.period(),
            self.percent(TRAVEL * 85 / 100),
            self.percent(TRAVEL),
        );
        let mut rules = format!(
            "g[class]{{animation:{period}ms ease-in-out infinite}}\n\
             g.dot{{animation-name:dot;stroke-width:10;stroke-linecap:round;stroke-dasharray:0 2}}\n\
             @keyframes dot{{0%{{opacity:1;stroke-dashoffset:0}}{arrival}{{opacity:1;stroke-dashoffset:-.99}}\
             {gone},100%{{opacity:0;stroke-dashoffset:-.99}}}}\n"
        );
        for (number, keyframes) in self.animations.iter().enumerate() {
            rules += &format!(
                "g.a{number}{{animation-name:a{number}}}@keyframes a{number}{{{keyframes}}}\n"
            );
        }
        format!("@media (prefers-reduced-motion:no-preference){{\n{rules}}}")
    }
}
