//! The key `images`: for each image a word, or a map.

use std::rc::Rc;
use std::time::Duration;

use super::reader::Reader;
use crate::base::{Text, Value};
use crate::sim::{Behaviour, Exit, Image, Images, NEVER};
use crate::trace::{Note, Wanted};

const KEYS: [&str; 9] = [
    "pull",
    "warmUp",
    "failsAfter",
    "runsFor",
    "exit",
    "stopsIn",
    "ports",
    "logs",
    "logsAtExit",
];

pub(super) fn span_of(value: &Value) -> Option<Duration> {
    let seconds = match value {
        Value::Int(seconds) => *seconds as f64,
        Value::Float(seconds) => *seconds,
        _ => return None,
    };
    (seconds >= 0.0).then(|| Duration::from_millis((seconds * 1000.0) as u64).min(NEVER))
}

impl Reader<'_> {
    pub fn images(&mut self, images: &Value) -> Images {
        self.expect(images, "images", images.is_map(), Wanted::Map);
        let mut read = Images::new();
        for (name, declared) in images.entries() {
            let path = format!("images.{name}");
            let image = if declared.is_map() {
                Some(self.image(declared, &path))
            } else {
                let word = self.text(declared, &path);
                self.choice(&word.into(), &path, &Behaviour::NAMED)
                    .map(Image::from)
            };
            read.extend(image.map(|image| (name.clone(), Rc::new(image))));
        }
        read
    }

    fn image(&mut self, map: &Value, path: &str) -> Image {
        self.expect_keys(map, path, &KEYS);
        let usual = Image::from(Behaviour::Runs);
        let mut span = |key: &str, wanted: Wanted| {
            let span = span_of(&map[key]);
            self.expect(&map[key], &format!("{path}.{key}"), span.is_some(), wanted);
            span
        };
        let image = Image {
            pull: if map["pull"].str() == "fails" {
                None
            } else {
                span("pull", Wanted::SecondsOrFails).or(usual.pull)
            },
            warm_up: span("warmUp", Wanted::Seconds).unwrap_or(usual.warm_up),
            fails_after: span("failsAfter", Wanted::Seconds).unwrap_or(usual.fails_after),
            runs_for: span("runsFor", Wanted::Seconds).filter(|span| *span < NEVER),
            stops_in: span("stopsIn", Wanted::Seconds).unwrap_or(usual.stops_in),
            exit: self.exit(&map["exit"], &format!("{path}.exit")),
            ports: self.ports(&map["ports"], &format!("{path}.ports")),
            logs: self.lines(&map["logs"], &format!("{path}.logs")),
            logs_at_exit: self.lines(&map["logsAtExit"], &format!("{path}.logsAtExit")),
            declared: map.clone(),
        };
        // They would have no effect.
        if map["runsFor"].is_null() && (map["exit"].exists() || map["logsAtExit"].exists()) {
            self.fault(path, Note::Missing("runsFor".into()));
        }
        image
    }

    fn exit(&mut self, value: &Value, path: &str) -> Exit {
        if value.str() == "OOMKilled" {
            return Exit::OutOfMemory;
        }
        let code = value.as_int().filter(|code| (0..256).contains(code));
        self.expect(value, path, code.is_some(), Wanted::ExitStatus);
        Exit::Code(code.unwrap_or(0))
    }

    fn ports(&mut self, value: &Value, path: &str) -> Option<Vec<i64>> {
        let ports = self
            .list(value, path)
            .iter()
            .filter_map(|(path, port)| self.number(port, path))
            .collect();
        value.exists().then_some(ports)
    }

    fn lines(&mut self, value: &Value, path: &str) -> Option<Text> {
        self.expect(value, path, !value.is_map(), Wanted::Lines);
        if value.is_list() {
            let lines: Vec<Text> = self
                .list(value, path)
                .iter()
                .map(|(path, line)| self.text(line, path))
                .collect();
            Some(lines.join("\n").into())
        } else {
            value.exists().then(|| value.plain().into())
        }
    }
}
