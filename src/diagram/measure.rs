//! Text widths from a fixed table, so that a layout is the same with or without a browser. It errs on the wide side.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Font {
    /// The size in pixels.
    Sans(f32),
    Bold(f32),
    Mono(f32),
}

fn sans_ems(character: char) -> f32 {
    match character {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '|' | '!' | ' ' | '·' => 0.29,
        'f' | 't' | 'r' | '(' | ')' | '[' | ']' | '/' => 0.39,
        '-' | '1' | '"' => 0.5,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 0.92,
        'A'..='Z' => 0.7,
        '0'..='9' | '=' | '+' | '−' | '×' => 0.65,
        'a'..='z' => 0.59,
        _ if character.is_ascii() => 0.65,
        _ => 1.0,
    }
}

impl Font {
    fn advance(self, character: char) -> f32 {
        match self {
            Self::Sans(size) => size * sans_ems(character),
            Self::Bold(size) => size * sans_ems(character) * 1.04,
            Self::Mono(size) => {
                size * if character.is_ascii() || character == '…' {
                    0.605
                } else {
                    1.0
                }
            }
        }
    }

    pub fn width(self, text: &str) -> f32 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    /// How many bytes of the characters fit.
    fn fitting(self, characters: impl Iterator<Item = char>, mut room: f32) -> usize {
        let mut bytes = 0;
        for character in characters {
            room -= self.advance(character);
            if room < -0.01 {
                break;
            }
            bytes += character.len_utf8();
        }
        bytes
    }

    /// Cuts the middle out, since generated names differ at their ends.
    pub fn shorten(self, text: &str, room: f32) -> String {
        if self.width(text) <= room + 0.01 {
            return text.to_owned();
        }
        let half = (room - self.advance('…')) / 2.0;
        let head = &text[..self.fitting(text.chars(), half)];
        let tail = &text[text.len() - self.fitting(text.chars().rev(), half)..];
        [head, "…", tail].concat()
    }

    /// Cuts the end off.
    pub fn clip(self, text: &str, room: f32) -> String {
        if self.fitting(text.chars(), room) == text.len() {
            return text.to_owned();
        }
        let head = &text[..self.fitting(text.chars(), room - self.advance('…'))];
        [head, "…"].concat()
    }

    /// At most `most` lines, broken at a space or before a Han character where that wastes little.
    pub fn wrap(self, text: &str, room: f32, most: usize) -> Vec<String> {
        let (mut lines, mut rest) = (Vec::new(), text);
        while lines.len() + 1 < most {
            let first = rest.chars().next().map_or(0, char::len_utf8);
            let limit = self.fitting(rest.chars(), room).max(first);
            if limit == rest.len() {
                break;
            }
            let may_break = |character: char| {
                character == ' ' || ('\u{4e00}'..='\u{9fff}').contains(&character)
            };
            let end = rest[..limit]
                .rfind(may_break)
                .filter(|at| *at > limit / 3)
                .unwrap_or(limit);
            lines.push(rest[..end].to_owned());
            rest = rest[end..].trim_start();
        }
        lines.push(self.clip(rest, room));
        lines
    }
}
