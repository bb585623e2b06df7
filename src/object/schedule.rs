//! Cron schedules, in UTC.

use crate::base::Time;
use crate::base::time::seconds;

const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";
const WEEKDAYS: &str = "sun mon tue wed thu fri sat";
/// The least and greatest value of each field, and the names for them.
const FIELDS: [(i64, i64, &str); 5] = [
    (0, 59, ""),
    (0, 23, ""),
    (1, 31, ""),
    (1, 12, MONTHS),
    (0, 6, WEEKDAYS),
];
const DAY: i64 = 86_400;
/// A schedule such as 30 February is given up on after this many days.
const HORIZON: i64 = 5 * 366;

#[derive(Clone, Copy, Default)]
struct Field {
    /// One bit for each value.
    values: u64,
    is_star: bool,
}

/// Minute, hour, day of the month, month, and day of the week.
pub struct Schedule([Field; 5]);

impl Field {
    /// The error is the API server's.
    fn parse(text: &str, (least, most, names): (i64, i64, &str)) -> Result<Self, String> {
        let number = |word: &str| match word.parse::<i32>() {
            Ok(number) if number < 0 => {
                Err(format!("negative number ({number}) not allowed: {word}"))
            }
            Ok(number) => Ok(i64::from(number)),
            Err(_) => Err(format!(
                "failed to parse int from {word}: strconv.Atoi: parsing {word:?}: invalid syntax"
            )),
        };
        let value = |word: &str| {
            let named = names
                .split_whitespace()
                .position(|name| name.eq_ignore_ascii_case(word));
            named.map_or_else(|| number(word), |position| Ok(position as i64 + least))
        };
        let mut field = Self::default();
        for part in text.split(',').filter(|part| !part.is_empty()) {
            let (range, step) = part
                .split_once('/')
                .map_or((part, None), |(range, step)| (range, Some(step)));
            let is_star = matches!(range, "*" | "?");
            let (first, last) = match range.split('-').collect::<Vec<_>>()[..] {
                _ if is_star => (least, most),
                [first] if step.is_some() => (value(first)?, most),
                [only] => (value(only)?, value(only)?),
                [first, last] => (value(first)?, value(last)?),
                _ => return Err(format!("too many hyphens: {part}")),
            };
            let step = step.map_or(Ok(1), number)?;
            let fault = match () {
                () if first < least => {
                    format!("beginning of range ({first}) below minimum ({least})")
                }
                () if last > most => format!("end of range ({last}) above maximum ({most})"),
                () if first > last => {
                    format!("beginning of range ({first}) beyond end of range ({last})")
                }
                () if step == 0 => "step of range should be a positive number".into(),
                () => {
                    (first..=last)
                        .step_by(step as usize)
                        .for_each(|value| field.values |= 1 << value);
                    field.is_star |= is_star && step == 1;
                    continue;
                }
            };
            return Err(format!("{fault}: {part}"));
        }
        Ok(field)
    }

    fn has(self, value: i64) -> bool {
        (0..64).contains(&value) && self.values >> value & 1 == 1
    }
}

impl Schedule {
    /// A valid form that is no calendar schedule, and that kubereel does not run.
    pub const INTERVAL: &str = "@every ";

    pub fn parse(text: &str) -> Result<Self, String> {
        let text = match text {
            "@yearly" | "@annually" => "0 0 1 1 *",
            "@monthly" => "0 0 1 * *",
            "@weekly" => "0 0 * * 0",
            "@daily" | "@midnight" => "0 0 * * *",
            "@hourly" => "0 * * * *",
            _ if text.starts_with('@') => return Err(format!("unrecognized descriptor: {text}")),
            _ => text,
        };
        let words: Vec<&str> = text.split_whitespace().collect();
        if words.len() != FIELDS.len() {
            return Err(format!(
                "expected exactly 5 fields, found {}: [{}]",
                words.len(),
                words.join(" ")
            ));
        }
        let mut fields = [Field::default(); 5];
        for (position, word) in words.into_iter().enumerate() {
            fields[position] = Field::parse(word, FIELDS[position])?;
        }
        Ok(Self(fields))
    }

    /// The times on a day, which is counted from 1970.
    fn times_on(&self, day: i64) -> impl DoubleEndedIterator<Item = Time> {
        let [minutes, hours, dates, months, weekdays] = self.0;
        let midnight = Time::default() + std::time::Duration::from_secs((day * DAY) as u64);
        let stamp = midnight.stamp();
        let mut date = stamp
            .split(['-', 'T'])
            .skip(1)
            .map(|part| part.parse().unwrap_or(0));
        let in_month = months.has(date.next().unwrap_or(0));
        let (by_date, by_weekday) = (
            dates.has(date.next().unwrap_or(0)),
            weekdays.has(midnight.weekday() as i64),
        );
        // Where both kinds of day are restricted, either will do.
        let is_on = if dates.is_star || weekdays.is_star {
            by_date && by_weekday
        } else {
            by_date || by_weekday
        };
        (0..if in_month && is_on { 24 * 60 } else { 0 })
            .filter(move |minute| hours.has(minute / 60) && minutes.has(minute % 60))
            .map(move |minute| midnight + seconds(minute * 60))
    }

    pub fn next_after(&self, now: Time) -> Option<Time> {
        (day_of(now)..day_of(now) + HORIZON)
            .flat_map(|day| self.times_on(day))
            .find(|time| *time > now)
    }

    /// The latest time after `earliest` that has come.
    pub fn latest(&self, earliest: Time, now: Time) -> Option<Time> {
        let days = day_of(earliest).max(day_of(now) - HORIZON)..=day_of(now);
        days.flat_map(|day| self.times_on(day))
            .rfind(|time| *time <= now)
            .filter(|time| *time > earliest)
    }
}

fn day_of(time: Time) -> i64 {
    time.since(Time::default()).as_secs() as i64 / DAY
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn schedules_name_their_next_time() {
        let next = |text| {
            Schedule::parse(text)
                .unwrap()
                .next_after(Time::START)
                .map(Time::stamp)
        };
        assert_eq!(next("*/15 * * * *").unwrap(), "2026-01-01T00:15:00Z");
        assert_eq!(next("30 9 * * mon-wed").unwrap(), "2026-01-05T09:30:00Z");
        assert_eq!(next("0 0 13 * FRI").unwrap(), "2026-01-02T00:00:00Z");
        assert_eq!(next("0 0 29 feb *").unwrap(), "2028-02-29T00:00:00Z");
        assert_eq!(next("0 0 30 2 *"), None);
    }
}
