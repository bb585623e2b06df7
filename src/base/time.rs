//! The cluster's clock. Nothing here reads a real one.

use std::cell::RefCell;
use std::ops::Add;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Value;

/// Microseconds since 1970, so that the default lies before anything in a run or a snapshot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(i64);

const SECOND: i64 = 1_000_000;
/// About two thousand years, which no sum of a few can overflow.
const LONGEST_SPAN: u128 = 1 << 56;
const DAY: i64 = 86_400;

pub const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// Negative counts, which manifests can hold, are no time at all.
pub fn seconds(count: i64) -> Duration {
    Duration::from_secs(count.clamp(0, i32::MAX.into()) as u64)
}

/// As Go prints it: `500ms`, `13s`, `2m40s`.
pub fn spelled(span: Duration) -> String {
    let (minutes, millis) = (
        span.as_secs() / 60,
        span.as_secs() % 60 * 1000 + u64::from(span.subsec_millis()),
    );
    let seconds = match millis % 1000 {
        0 => format!("{}s", millis / 1000),
        fraction => format!(
            "{}.{}s",
            millis / 1000,
            format!("{fraction:03}").trim_end_matches('0')
        ),
    };
    match minutes {
        0 if (1..1000).contains(&millis) => format!("{millis}ms"),
        0 => seconds,
        1..60 => format!("{minutes}m{seconds}"),
        _ => format!("{}h{}m{seconds}", minutes / 60, minutes % 60),
    }
}

impl Time {
    /// 2026-01-01T00:00:00Z, when a run without a snapshot starts.
    pub const START: Self = Self(1_767_225_600 * SECOND);

    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_micros((self.0 - earlier.0).max(0) as u64)
    }

    pub fn unix_nanos(self) -> i64 {
        self.0.saturating_mul(1000)
    }

    pub fn earlier_by(self, span: Duration) -> Self {
        Self(self.0 - span.as_micros() as i64)
    }

    /// RFC 3339 in whole seconds, as the API stores times.
    pub fn stamp(self) -> String {
        let unix = self.0.div_euclid(SECOND);
        let (year, month, day) = date_of(unix.div_euclid(DAY));
        let clock = unix.rem_euclid(DAY);
        format!(
            "{year:04}-{month:02}-{day:02}T{:02}:{:02}:{:02}Z",
            clock / 3600,
            clock / 60 % 60,
            clock % 60
        )
    }

    pub fn micro_stamp(self) -> String {
        self.stamp()
            .replace('Z', &format!(".{:06}Z", self.0.rem_euclid(SECOND)))
    }

    /// 0 for Sunday.
    pub fn weekday(self) -> usize {
        (self.0.div_euclid(SECOND * DAY) + 4).rem_euclid(7) as usize
    }

    /// Reads RFC 3339, dropping fractions of a second.
    pub fn parse(text: &str) -> Option<Self> {
        let number = |from: usize, to: usize| {
            let append = |number: i64, digit: &u8| {
                digit
                    .is_ascii_digit()
                    .then(|| number * 10 + i64::from(digit - b'0'))
            };
            text.as_bytes().get(from..to)?.iter().try_fold(0, append)
        };
        let (year, month, day) = (number(0, 4)?, number(5, 7)?, number(8, 10)?);
        if text.get(10..11)? != "T" || !(1..=12).contains(&month) {
            return None;
        }
        let clock = number(11, 13)? * 3600 + number(14, 16)? * 60 + number(17, 19)?;
        let zone = text
            .get(19..)?
            .trim_start_matches(|c: char| c == '.' || c.is_ascii_digit());
        let offset = match zone.split_at_checked(1)? {
            ("Z", "") => 0,
            (sign @ ("+" | "-"), _) => {
                let end = text.len();
                (number(end - 5, end - 3)? * 3600 + number(end - 2, end)? * 60)
                    * if sign == "+" { 1 } else { -1 }
            }
            _ => return None,
        };
        Some(Self(
            (days_before(year, month) * DAY + (day - 1) * DAY + clock - offset) * SECOND,
        ))
    }

    pub fn of(value: &Value) -> Option<Self> {
        Self::parse(value.as_str()?)
    }
}

/// Days from 1970 to the first of a month.
fn days_before(year: i64, month: i64) -> i64 {
    const MONTH_STARTS: [i64; 12] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];
    let leap_days = |through: i64| through / 4 - through / 100 + through / 400;
    let last_february = if month > 2 { year } else { year - 1 };
    (year - 1970) * 365 + leap_days(last_february) - leap_days(1969)
        + MONTH_STARTS[month as usize - 1]
}

fn date_of(days: i64) -> (i64, i64, i64) {
    let mut year = 1972 + days.div_euclid(365);
    while days_before(year, 1) > days {
        year -= 1;
    }
    let month = (1..=12)
        .rfind(|&month| days_before(year, month) <= days)
        .unwrap_or(1);
    (year, month, days - days_before(year, month) + 1)
}

impl Add<Duration> for Time {
    type Output = Self;

    fn add(self, span: Duration) -> Self {
        Self(
            self.0
                .saturating_add(span.as_micros().min(LONGEST_SPAN) as i64),
        )
    }
}

impl From<Time> for Value {
    fn from(time: Time) -> Self {
        thread_local! {
            // Most of the times that are written are the present second.
            static LATEST: RefCell<(i64, Value)> = const { RefCell::new((i64::MIN, Value::Null)) };
        }
        LATEST.with_borrow_mut(|(second, stamp)| {
            if *second != time.0.div_euclid(SECOND) {
                (*second, *stamp) = (time.0.div_euclid(SECOND), time.stamp().into());
            }
            stamp.clone()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stamps_read_back() {
        assert_eq!(Time::START.stamp(), "2026-01-01T00:00:00Z");
        for stamp in [
            "2028-02-29T23:59:59Z",
            "1999-12-31T01:02:03Z",
            "2100-03-01T00:00:00Z",
        ] {
            assert_eq!(Time::parse(stamp).unwrap().stamp(), stamp);
        }
        assert_eq!(
            Time::parse("2026-01-01T08:00:01.5+08:00").unwrap().stamp(),
            "2026-01-01T00:00:01Z"
        );
        assert_eq!(Time::parse("yesterday"), None);
    }
}
