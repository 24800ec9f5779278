//! An estimate and its standard error, which may lie far beyond the range of `f64`.

use std::f64::consts::{LN_2, LN_10};
use std::fmt;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// Weights pass through logarithms, so even an exhaustive run is only this precise.
const ROUNDING: f64 = 1e-9;
/// With fewer runs than this carrying the weight, their spread says little.
const MIN_EFFECTIVE_RUNS: f64 = 24.0;

/// How far a standard error can be trusted, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Quality {
    /// Every tour was met, and nothing was left to chance.
    Exhaustive,
    /// Many runs agree.
    Sound,
    /// A few runs carry the weight, so the true error may be well above the stated one.
    Rough,
    /// No run met a tour, which does not prove that there is none.
    NoneMet,
}

impl Quality {
    /// The word that programs read: `exact`, `sound` or `doubtful`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exhaustive => "exact",
            Self::Sound => "sound",
            Self::Rough | Self::NoneMet => "doubtful",
        }
    }
}

/// An unbiased estimate of a count. It displays as the estimate, a space, and its standard error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The logarithm of the unit in which `mean` and `error` are given.
    log_unit: f64,
    mean: f64,
    error: f64,
    quality: Quality,
}

impl Estimate {
    pub(crate) const ZERO: Self =
        Self { log_unit: 0.0, mean: 0.0, error: 0.0, quality: Quality::Exhaustive };

    /// A count that is known, given by its logarithm.
    #[must_use]
    pub fn exhaustive(log_count: f64) -> Self {
        Self { mean: log_count.exp().round(), ..Self::ZERO }
    }

    /// The mean of two or more independent runs, given by their logarithms.
    #[must_use]
    pub fn of_runs(logs: &[f64]) -> Self {
        let log_unit = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        if log_unit == f64::NEG_INFINITY {
            return Self { quality: Quality::NoneMet, ..Self::ZERO };
        }
        let runs = logs.len() as f64;
        let values = logs.iter().map(|log| (log - log_unit).exp());
        let mean = values.clone().sum::<f64>() / runs;
        let spread: f64 = values.map(|value| (value - mean).powi(2)).sum();
        let effective = runs / (1.0 + spread / (runs * mean * mean));
        let quality = if effective < MIN_EFFECTIVE_RUNS { Quality::Rough } else { Quality::Sound };
        Self { log_unit, mean, error: (spread / (runs - 1.0) / runs).sqrt(), quality }
    }

    pub(crate) fn times(self, factor: f64) -> Self {
        Self { mean: self.mean * factor, error: self.error * factor.abs(), ..self }
    }

    /// The sum of two independent estimates.
    pub(crate) fn plus(self, other: Self) -> Self {
        let log_unit = self.log_unit.max(other.log_unit);
        let [a, b] = [self, other].map(|term| term.times((term.log_unit - log_unit).exp()));
        let (mean, error) = (a.mean + b.mean, a.error.hypot(b.error));
        // A doubtful term does no harm if it would still be lost in the error at ten times its size.
        let judged = |term: Self| match term.quality {
            Quality::Rough | Quality::NoneMet if 10.0 * term.mean.abs() < error => Quality::Sound,
            Quality::NoneMet if mean != 0.0 => Quality::Rough,
            quality => quality,
        };
        Self { log_unit, mean, error, quality: judged(a).max(judged(b)) }
    }

    /// The natural logarithm of the estimate's magnitude.
    #[must_use]
    pub fn ln(&self) -> f64 {
        self.log_unit + self.mean.abs().ln()
    }

    /// The standard error as a share of the estimate; 0 if there is no error.
    #[must_use]
    pub fn relative_error(&self) -> f64 {
        if self.error == 0.0 { 0.0 } else { self.error / self.mean.abs() }
    }

    /// How far the standard error can be trusted.
    #[must_use]
    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// How many standard errors lie between the estimate and a count. Any real difference from an
    /// estimate with no error is infinite.
    #[must_use]
    pub fn standard_errors_from(&self, count: &BigUint) -> f64 {
        let shift = count.bits().saturating_sub(64);
        let leading = (count >> shift).to_f64().unwrap_or(f64::INFINITY);
        let count = (leading.ln() + shift as f64 * LN_2 - self.log_unit).exp();
        let gap = (count - self.mean).abs();
        if gap <= ROUNDING * self.mean.abs() { 0.0 } else { gap / self.error }
    }

    /// Writes plain digits up to a million or so, and beyond that a form such as `1.3267e13`.
    fn write(&self, f: &mut fmt::Formatter<'_>, value: f64, decimals: usize) -> fmt::Result {
        let log10 = (value.abs().ln() + self.log_unit) / LN_10;
        if log10 < 7.0 {
            let plain = 10f64.powf(log10).copysign(value);
            return write!(f, "{}", (plain * 100.0).round() / 100.0 + 0.0);
        }
        // Rounding can carry the mantissa to 10, so the formatter gets to choose an exponent too.
        let text = format!("{:.decimals$e}", 10f64.powf(log10.fract()).copysign(value));
        let (mantissa, carry) = text.split_once('e').ok_or(fmt::Error)?;
        write!(f, "{mantissa}e{}", log10 as u64 + u64::from(carry != "0"))
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Enough digits that rounding stays well below the standard error.
        let decimals = (1.0 - self.relative_error().log10()).ceil().clamp(4.0, 9.0);
        self.write(f, self.mean, decimals as usize)?;
        f.write_str(" ")?;
        self.write(f, self.error, 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_beyond_floating_point_keep_their_digits() {
        let logs = [1.0f64, 3.0].map(|value| value.ln() + 1000.0 * LN_10);
        let estimate = Estimate::of_runs(&logs).times(1.5);
        assert_eq!(estimate.to_string(), "3.0000e1000 1.50e1000");
        let count = BigUint::from(10u8).pow(1000) * 6u8;
        assert!((estimate.standard_errors_from(&count) - 2.0).abs() < 1e-6);
        assert_eq!(estimate.quality(), Quality::Rough);
    }

    #[test]
    fn a_mantissa_never_rounds_to_ten() {
        let estimate = Estimate { mean: 9.999_999e12, error: 9.999e10, ..Estimate::ZERO };
        assert_eq!(estimate.to_string(), "1.0000e13 1.00e11");
        assert_eq!(Estimate::ZERO.to_string(), "0 0");
    }
}
