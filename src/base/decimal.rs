//! Prints a fraction by way of whole numbers. Printing a float would add 12 kB to every player.

use std::fmt;

/// A number, and the most digits that follow its point.
#[derive(Clone, Copy)]
pub struct Decimal(pub f64, pub u32);

impl fmt::Display for Decimal {
    /// With `#`, zeros at the end stay.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unit, places) = (10_u64.pow(self.1), self.1 as usize);
        let units = (self.0.abs() * unit as f64).round() as u64;
        let sign = if self.0 < 0.0 && units > 0 { "-" } else { "" };
        let text = format!("{sign}{}.{:0places$}", units / unit, units % unit);
        if formatter.alternate() {
            formatter.write_str(&text)
        } else {
            formatter.write_str(text.trim_end_matches('0').trim_end_matches('.'))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_rounds_and_prints_no_more_than_is_needed() {
        let printed = [(100.0, 1), (2.46, 1), (-0.04, 1), (-1.05, 2), (9.5, 0)]
            .map(|(it, places)| Decimal(it, places).to_string());
        assert_eq!(printed, ["100", "2.5", "0", "-1.05", "10"]);
        assert_eq!(format!("{:#}", Decimal(3.0, 2)), "3.00");
    }
}
