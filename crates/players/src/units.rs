//! Times, sizes and counts as people write them.

use std::time::Duration;

use tengen_game::Resources;

/// A value that is not what was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct Expected(pub &'static str);

/// A number of zero or more, times the worth of the unit that follows it.
fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let (_, worth) = units.iter().find(|(unit, _)| unit.eq_ignore_ascii_case(&text[number.len()..]))?;
    number
        .trim()
        .parse::<f64>()
        .ok()
        .map(|number| number * worth)
        .filter(|amount| (0.0..1e18).contains(amount))
}

/// Reads `500ms`, `2.5s`, `3m` or `1h`. A bare number is refused, since it could be either of the first two.
pub fn time(text: &str) -> Result<Duration, Expected> {
    let seconds = quantity(text, &[("ms", 1e-3), ("s", 1.0), ("m", 60.0), ("min", 60.0), ("h", 3600.0)]);
    seconds.map(Duration::from_secs_f64).ok_or(Expected("a time with its unit, such as 500ms, 2s or 3m"))
}

/// Reads `64MB` or `1GB` as bytes, in powers of 1,024, from 1 MB to 1,024 GB.
pub fn memory(text: &str) -> Result<usize, Expected> {
    const MB: f64 = 1024.0 * 1024.0;
    let bytes = quantity(text, &[("kb", 1024.0), ("mb", MB), ("gb", 1024.0 * MB)]);
    let bytes = bytes.filter(|bytes| (MB..=MB * MB).contains(bytes));
    bytes.map(|bytes| bytes as usize).ok_or(Expected("a size with its unit, from 1MB to 1024GB"))
}

/// Reads a number of threads.
pub fn threads(text: &str) -> Result<usize, Expected> {
    let valid = text.parse().ok().filter(|threads| (1..=Resources::MAX_THREADS).contains(threads));
    valid.ok_or(Expected("a number of threads from 1 to 256"))
}

/// Reads `on` or `off`, or their like.
pub fn switch(text: &str) -> Result<bool, Expected> {
    match text.to_ascii_lowercase().as_str() {
        "on" | "true" | "yes" | "1" => Ok(true),
        "off" | "false" | "no" | "0" => Ok(false),
        _ => Err(Expected("on or off")),
    }
}

/// Reads one of a search's constants.
pub fn constant(text: &str) -> Result<f32, Expected> {
    text.parse()
        .ok()
        .filter(|number| (0.0..=1e6).contains(number))
        .ok_or(Expected("a number from 0 to 1000000"))
}

/// Reads a whole number of one or more.
pub fn count<T: std::str::FromStr + Default + PartialOrd>(text: &str) -> Result<T, Expected> {
    text.parse().ok().filter(|count| *count > T::default()).ok_or(Expected("a whole number of 1 or more"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_take_any_unit() {
        for (text, millis) in [("500ms", 500), ("2.5s", 2500), ("3m", 180_000), ("1 H", 3_600_000), ("0s", 0)]
        {
            assert_eq!(time(text), Ok(Duration::from_millis(millis)));
        }
    }

    #[test]
    fn what_is_no_quantity_is_refused() {
        for text in ["", "5", "-1s", "nans", "infs", "1e99s", "s", "5 parsecs", "5é"] {
            assert!(time(text).is_err(), "{text:?}");
        }
        assert!(memory("1KB").is_err() && memory("64").is_err() && threads("0").is_err());
        assert_eq!(memory("1.5gb"), Ok(3 << 29));
    }
}
