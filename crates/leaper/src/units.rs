//! Limits as people write them.

use std::time::Duration;

use crate::Error;

/// The bytes in a size such as `512M`. Every unit is a power of 1024, as in Slurm.
///
/// # Errors
/// If it is no size above 0.
pub fn parse_bytes(text: &str) -> Result<u64, Error> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text.trim());
    let bytes = bytes.ok().filter(|&bytes| bytes > 0);
    bytes.ok_or_else(|| Error::invalid("write a size such as 512M or 2G"))
}

/// A time such as `5m`. A bare number is seconds.
///
/// # Errors
/// If it is no time.
pub fn parse_duration(text: &str) -> Result<Duration, Error> {
    let duration = match text.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(&text.to_lowercase()).ok(),
    };
    duration.ok_or_else(|| Error::invalid("write seconds, or a time such as 500ms, 5m or 2h"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_powers_of_1024() {
        assert_eq!(parse_bytes("2G"), Ok(2 << 30));
        assert_eq!(parse_bytes("1.5 GiB"), Ok(3 << 29));
        assert_eq!(parse_bytes("256mb"), Ok(256 << 20));
        for bad in ["", "G", "-1G", "0", "2X", "nan", "inf"] {
            assert!(parse_bytes(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn a_bare_number_is_seconds() {
        assert_eq!(parse_duration("2.5"), Ok(Duration::from_millis(2500)));
        assert_eq!(parse_duration("0.5s"), Ok(Duration::from_millis(500)));
        assert_eq!(parse_duration("0.1m"), Ok(Duration::from_secs(6)));
        assert_eq!(parse_duration("2 M"), Ok(Duration::from_secs(120)));
        for bad in ["", "s", "-1", "nan", "inf", "1e99", "3 ages"] {
            assert!(parse_duration(bad).is_err(), "{bad}");
        }
    }
}
