//! Quantities as people read them.

/// A size in bytes as people read it: `1.5 GiB`. A prediction may be far beyond any integer type.
#[must_use]
pub fn bytes_in_words(bytes: f64) -> String {
    let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB"];
    let power = (bytes.max(1.0).log2() / 10.0) as usize;
    let scaled = bytes / 1024f64.powi(power as i32);
    match units.get(power) {
        Some(unit) if scaled < 10.0 && power > 0 => format!("{scaled:.1} {unit}"),
        Some(unit) => format!("{scaled:.0} {unit}"),
        None => format!("10^{:.0} bytes", bytes.log10()),
    }
}

/// Two sizes that a message compares. Where they would read alike, they are exact.
#[must_use]
pub fn compared_bytes_in_words(sizes: [f64; 2]) -> [String; 2] {
    let words = sizes.map(bytes_in_words);
    if words[0] == words[1] { sizes.map(|bytes| format!("{bytes:.0} bytes")) } else { words }
}

/// A time as people read it: `0.02 s`, `45 min`, `3.1 years`.
#[must_use]
pub fn time_in_words(seconds: f64) -> String {
    let units = [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "min")];
    let fitting = units.into_iter().find(|&(length, _)| seconds >= 2.0 * length);
    let (length, unit) = fitting.unwrap_or((1.0, "s"));
    match seconds / length {
        number @ ..1.0 => format!("{:.2} {unit}", number.max(0.01)),
        number @ ..10.0 => format!("{number:.1} {unit}"),
        number @ ..1e6 => format!("{number:.0} {unit}"),
        number => format!("{:.0e} {unit}", number.min(f64::MAX)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quantity_has_two_figures_or_more_in_a_unit_that_suits_it() {
        let times = [0.0, 0.256, 100.0, 2700.0, 1e8, 1e20].map(time_in_words);
        assert_eq!(times, ["0.01 s", "0.26 s", "100 s", "45 min", "3.2 years", "3e12 years"]);
        let sizes = [0.0, 1536.0, 2e8, 1e30].map(bytes_in_words);
        assert_eq!(sizes, ["0 bytes", "1.5 KiB", "191 MiB", "10^30 bytes"]);
    }

    #[test]
    fn sizes_that_differ_do_not_read_alike() {
        assert_eq!(compared_bytes_in_words([2e8, 1536.0]), ["191 MiB", "1.5 KiB"]);
        assert_eq!(compared_bytes_in_words([1537.0, 1536.0]), ["1537 bytes", "1536 bytes"]);
    }
}
