//! The linear recurrence of a sequence of counts.
//!
//! If the shortest recurrence of the terms so far has length L, and the whole sequence is known to
//! have one of length at most B, then L + B terms prove it (Massey, 1969). A strip's period gives
//! such a B: the number of its states.

use std::fmt;
use std::num::NonZeroU64;
use std::ops::ControlFlow::{Break, Continue};

use num_bigint::{BigInt, Sign};
use rayon::prelude::*;

use super::Sequence;
use super::massey::{Massey, inverse, product};
use crate::{BigUint, Control, Count, Description, Error};

/// A recurrence that is not proved must foretell so many terms.
const MARGIN: usize = 20;
/// The most terms of a family that has a period, and of any other, unless `n` says otherwise.
const MAX_TERMS: [u32; 2] = [1_000_000, 200];
/// A proof is given up if its terms are forecast to take longer.
const PROOF_SECONDS: f64 = 120.0;
/// Python cannot compile a sum of thousands of terms, so they are written in brackets of so many.
const TERMS_IN_BRACKETS: usize = 100;

/// Asks for the shortest linear recurrence of the counts of a family of boards, from `n = 1` on.
///
/// ```
/// use leaper::{Control, Description, Recurrence};
///
/// let mut ladders = Description::of_size("3x2n");
/// ladders.piece = Some("wazir".into());
/// let found = Recurrence::new(ladders).run(&Control::default())?;
/// assert_eq!((found.order(), found.is_proved), (1, true));
/// assert_eq!(found.to_string(), "(x)/(1 - 2*x)");
/// # Ok::<(), leaper::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recurrence {
    description: Description,
    prime: Option<u64>,
}

/// A recurrence. It displays as the generating function, in a form that PARI, Sage and SymPy read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recurrent {
    /// The coefficients of the numerator from x^0 on, with no zero last.
    pub numerator: Vec<BigInt>,
    /// The same for the denominator, which starts with 1.
    pub denominator: Vec<BigInt>,
    /// The terms that it was found to fit.
    pub terms: usize,
    /// A bound on the length of the true recurrence, if one is known.
    pub bound: Option<usize>,
    /// Whether the bound shows that it holds for every `n`.
    pub is_proved: bool,
}

impl Recurrence {
    /// The description's size is in terms of `n`. If it gives a range of `n`, that must start at 1,
    /// and limits the terms.
    #[must_use]
    pub fn new(description: Description) -> Self {
        Self { description, prime: None }
    }

    /// Works modulo a prime, which is far quicker.
    #[must_use]
    pub fn modulo(self, prime: impl Into<Option<u64>>) -> Self {
        Self { prime: prime.into(), ..self }
    }

    /// Counts terms until a recurrence is proved or, short of that, foretells 20 of them.
    ///
    /// # Errors
    /// If the family has no meaning, the modulus is no prime, no recurrence fits the terms, or a
    /// count is past a limit.
    pub fn run(&self, control: &Control) -> Result<Recurrent, Error> {
        if let Some(modulus) = self.prime.filter(|&it| !primal_check::miller_rabin(it)) {
            return Err(Error::invalid(format_args!(
                "`mod` must be a prime, and {modulus} is none"
            )));
        }
        let (description, family) = (self.description.clone(), self.description.family()?);
        let (first, modulus) =
            (description.on_shape(family.shape(1)?)?, self.prime.and_then(NonZeroU64::new));
        let (axis, step) = family.strip().unzip();
        let engines = Count::of(()).engines(control);
        let strip = axis.map(|axis| engines.record(&first, axis, u32::MAX)).transpose()?.flatten();
        let step = step.unwrap_or(1);
        let most =
            u64::from(MAX_TERMS[usize::from(strip.is_none())]).min(u64::from(u32::MAX) / 8 / step);
        let range = family.over(&description.n.clone().unwrap_or_else(|| format!("1..{most}")))?;
        if *range.indices().start() != 1 {
            return Err(Error::invalid("the terms of a recurrence start at 1, as in `n 1..100`"));
        }
        let sequence = Sequence { description, range };
        // No recurrence is found from fewer terms, and one of two in a row may have no tour.
        for n in sequence.indices().take(MARGIN).skip(MARGIN - 2).filter(|_| strip.is_none()) {
            let forecast = Count::new(sequence.query(n)?).forecast(control)?;
            control.reserve(&format!("term {n}"), forecast.memory)?;
        }
        let bound = strip.as_ref().map(|strip| {
            let early = (1..).take_while(|&n| sequence.length(n, strip.axis) < strip.first).count();
            early + strip.period.order_bound(step)
        });
        let enough = bound.map(|bound| 2 * bound);
        let most_terms = enough.map(|it| it.min(*sequence.indices().end() as usize));
        let is_in_reach = |terms: usize| {
            let forecast =
                |it: &super::Strip| it.period.forecast(terms as u64 * step, modulus.is_none());
            strip.as_ref().is_some_and(|strip| forecast(strip).seconds <= PROOF_SECONDS)
        };

        let prime = self.prime.or_else(|| primes().next()).unwrap_or(2);
        let (mut massey, mut exact, mut terms) = (Massey::new(prime), Vec::new(), 0);
        let (mut bytes, mut room, mut goal) = (0.0, Ok(()), (usize::MAX, 0));
        Count::terms(&sequence).modulo(modulus).run_with(
            strip.as_ref(),
            &control.quiet(),
            |_, counted| {
                massey.push(remainder(&counted.value, prime));
                (terms, bytes) = (terms + 1, bytes + 64.0 + counted.value.bits() as f64 / 4.0);
                exact.extend(modulus.is_none().then(|| BigInt::from(counted.value)));
                room = control.reserve("the terms", bytes).map(drop);
                most_terms.into_iter().for_each(|most| control.report(terms as f64 / most as f64));
                let (length, fitted) = (massey.length(), 2 * massey.length() + MARGIN);
                let proved = bound.map(|bound| length + bound);
                if goal.0 != length && terms >= fitted.min(proved.unwrap_or(fitted)) {
                    goal = (length, proved.filter(|&it| is_in_reach(it)).unwrap_or(fitted));
                }
                if room.is_err() || goal.0 == length && terms >= goal.1 {
                    Break(())
                } else {
                    Continue(())
                }
            },
        )?;
        room?;
        let is_proved = bound.is_some_and(|bound| terms >= massey.length() + bound);
        if !is_proved && terms < 2 * massey.length() + MARGIN {
            let enough = enough.map_or_else(String::new, |it| format!(", and {it} are enough"));
            return Err(Error::Undecided(format!(
                "no recurrence foretells {MARGIN} of the first {terms} terms; \
                 `n 1..N` allows N terms{enough}"
            )));
        }
        let [mut numerator, mut denominator] = match modulus {
            Some(_) => massey.fraction().map(|it| it.into_iter().map(BigInt::from).collect()),
            None => control.install(|| lift(&exact, massey.length(), control))?,
        };
        // The first term is that of x^1.
        numerator.insert(0, BigInt::ZERO);
        for polynomial in [&mut numerator, &mut denominator] {
            while polynomial.pop_if(|last| *last == BigInt::ZERO).is_some() {}
        }
        Ok(Recurrent { numerator, denominator, terms, bound, is_proved })
    }
}

fn primes() -> impl Iterator<Item = u64> {
    (0..1 << 62).rev().filter(|&number| primal_check::miller_rabin(number))
}

fn remainder(number: &BigUint, prime: u64) -> u64 {
    (number % prime).iter_u64_digits().next().unwrap_or(0)
}

/// The numerator and the denominator in whole numbers. The denominator is pieced together from its
/// remainders until it stays the same, and must then fit every term exactly.
fn lift(terms: &[BigInt], length: usize, control: &Control) -> Result<[Vec<BigInt>; 2], Error> {
    let (mut denominator, mut modulus) = (vec![BigInt::ZERO; length + 1], BigInt::from(1));
    let longest = terms.iter().map(BigInt::bits).max().unwrap_or(0);
    for prime in primes().take(8 + longest as usize / 30) {
        let mut massey = Massey::new(prime);
        for term in &terms[..2 * length] {
            control.check()?;
            massey.push(remainder(term.magnitude(), prime));
        }
        // A prime that divides a resultant gives a shorter recurrence.
        if massey.length() != length {
            continue;
        }
        let (scale, mut is_settled) = (inverse(remainder(modulus.magnitude(), prime), prime), true);
        for (own, wanted) in denominator.iter_mut().zip(&massey.fraction()[1]) {
            let gap = wanted - &*own;
            let times = product(remainder(gap.magnitude(), prime), scale, prime) as i64;
            let nearest = if times as u64 > prime / 2 { times - prime as i64 } else { times };
            *own += &modulus * if gap.sign() == Sign::Minus { -nearest } else { nearest };
            is_settled &= times == 0;
        }
        modulus *= prime;
        if is_settled {
            let coefficient = |place: usize| {
                control.check()?;
                Ok(denominator.iter().zip(terms[..=place].iter().rev()).map(|(a, b)| a * b).sum())
            };
            let mut numerator = (0..terms.len())
                .into_par_iter()
                .map(coefficient)
                .collect::<Result<Vec<BigInt>, Error>>()?;
            if numerator.drain(length..).all(|it| it == BigInt::ZERO) {
                return Ok([numerator, denominator]);
            }
        }
    }
    Err(Error::Undecided(format!(
        "no recurrence in whole numbers fits the first {} terms",
        terms.len()
    )))
}

impl Recurrent {
    /// The number of earlier terms that each follows from, from some `n` on.
    #[must_use]
    pub fn order(&self) -> usize {
        self.denominator.len() - 1
    }
}

impl fmt::Display for Recurrent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({})/({})", polynomial(&self.numerator), polynomial(&self.denominator))
    }
}

fn polynomial(coefficients: &[BigInt]) -> String {
    let term = |(power, coefficient): (usize, &BigInt)| {
        let (sign, size) = (
            if coefficient.sign() == Sign::Minus { " - " } else { " + " },
            coefficient.magnitude(),
        );
        let factor = if size.bits() == 1 { String::new() } else { format!("{size}*") };
        match power {
            0 => format!("{sign}{size}"),
            1 => format!("{sign}{factor}x"),
            _ => format!("{sign}{factor}x^{power}"),
        }
    };
    let terms: Vec<_> =
        coefficients.iter().enumerate().filter(|it| it.1.bits() > 0).map(term).collect();
    let sum = |terms: &[String]| match terms.concat().split_at_checked(3) {
        Some((" - ", rest)) => format!("-{rest}"),
        Some((_, rest)) => rest.to_owned(),
        None => "0".to_owned(),
    };
    if terms.len() <= TERMS_IN_BRACKETS {
        return sum(&terms);
    }
    terms
        .chunks(TERMS_IN_BRACKETS)
        .map(|some| format!("({})", sum(some)))
        .collect::<Vec<_>>()
        .join(" + ")
}
