//! Applies a recorded period again and again.
//!
//! A level only adds, so it can be run on each limb of the counts by itself. Limbs are short enough
//! not to overflow within a level, and their carries are passed on afterwards. Four limbs go through
//! together, and the threads share those *bands*.

use std::ops::Add;

use leaper_graph::Control;
use num_bigint::BigUint;
use rayon::prelude::*;

use super::period::{Level, Period};
use crate::error::Error;
use crate::options::Options;
use crate::store::budget::{Budget, Lease};
use crate::vectors::Vectors;

const LIMBS: usize = 4;
/// With fewer additions in a level, threads cost more than they save.
const WORTH_SHARING: usize = 1 << 16;
const SECONDS_PER_WRITE: f64 = 2e-9;

#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(32))]
struct Limbs([u64; LIMBS]);

impl Limbs {
    #[inline(always)]
    fn with(self, carry: u64) -> Self {
        self + Self([carry, 0, 0, 0])
    }
}

impl Add for Limbs {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|limb| self.0[limb] + other.0[limb]))
    }
}

impl Level {
    /// Fills the slots from the states.
    #[inline(always)]
    pub(super) fn add_up<T: Copy + Default + Add<Output = T>>(
        &self,
        states: impl Iterator<Item = T>,
        slots: &mut Vec<T>,
    ) {
        slots.resize(slots.len().max(self.slot_count()), T::default());
        let slots = slots.as_mut_slice();
        for (slot, state) in slots[1..1 + self.states].iter_mut().zip(states) {
            *slot = state;
        }
        for &[a, b, sum] in &self.sums {
            slots[sum as usize] = slots[a as usize] + slots[b as usize];
        }
    }

    fn close(&self, count: impl Fn(usize) -> u64) -> u128 {
        let each =
            |&(state, cycles): &(u32, u64)| u128::from(count(state as usize)) * u128::from(cycles);
        self.closing.iter().map(each).sum()
    }

    /// The slots that one replay fills.
    fn writes(&self) -> usize {
        self.states + self.sums.len()
    }
}

/// Four limbs of every state.
#[derive(Clone, Default)]
struct Band {
    states: Vec<Limbs>,
    /// Still to be added to the lowest limbs. [`Band::advance`] leaves here those of the next band.
    carries: Vec<u64>,
}

enum Counts {
    Exact { bands: Vec<Band>, limb_bits: u32, slots: Vec<Vec<Limbs>> },
    Remainders { states: Vec<u64>, modulus: u64, slots: (Vec<u64>, Vec<u128>) },
}

/// The counts of a [`Period`]'s members in turn, from its first.
pub struct Replay<'a> {
    period: &'a Period,
    control: Control,
    vectors: Vectors,
    phase: usize,
    counts: Counts,
    lease: Lease,
}

impl Period {
    /// Starts on the counts, or on their remainders. Those take the same time for every member.
    #[must_use]
    pub fn replay(&self, modulus: Option<std::num::NonZeroU64>, options: &Options) -> Replay<'_> {
        let low_word = |number: BigUint| number.iter_u64_digits().next().unwrap_or(0);
        let counts = if let Some(modulus) = modulus.map(u64::from) {
            let states = self.start.iter().map(|count| low_word(count % modulus)).collect();
            Counts::Remainders { states, modulus, slots: Default::default() }
        } else {
            // A limb that has just had its carry is one bit longer.
            let limb_bits = 63 - self.levels[0].growth.max(self.levels[1].growth);
            let longest = self.start.iter().map(BigUint::bits).max().unwrap_or(0) as usize;
            let limb = |count: &BigUint, at: usize| {
                low_word(count >> (at * limb_bits as usize)) % (1 << limb_bits)
            };
            let band = |band| {
                let limbs = |count| Limbs(std::array::from_fn(|at| limb(count, LIMBS * band + at)));
                let carries = vec![0; self.start.len()];
                Band { states: self.start.iter().map(limbs).collect(), carries }
            };
            let bands = (0..=longest / (LIMBS * limb_bits as usize)).map(band).collect();
            Counts::Exact { bands, limb_bits, slots: vec![Vec::new(); options.control.threads()] }
        };
        let (budget, control) = (Budget::new(options), options.control.clone());
        let lease = Lease::empty(&budget);
        Replay { period: self, control, vectors: budget.vectors, phase: 0, counts, lease }
    }

    /// Predicts a replay of so many members.
    #[must_use]
    pub fn forecast(&self, members: u64, is_exact: bool) -> crate::Forecast {
        const TRIAL: usize = 16;
        let (mut states, mut slots) = (vec![1.0_f64; self.start.len()], Vec::new());
        for level in self.levels.iter().cycle().take(TRIAL) {
            level.add_up(states.into_iter(), &mut slots);
            states = level.next.iter().map(|&slot| slots[slot as usize]).collect();
        }
        let bits = states.into_iter().fold(1.0, f64::max).log2() / TRIAL as f64 * members as f64;
        let bands = if is_exact { 1.0 + bits / (50 * LIMBS) as f64 } else { 1.0 };
        let writes = self.levels.iter().map(Level::writes).sum::<usize>() as f64 / 2.0;
        crate::Forecast {
            seconds: SECONDS_PER_WRITE * writes * members as f64 * (1.0 + bands) / 2.0,
            memory: Budget::cap_for(40.0 * bands * self.start.len() as f64 + 100.0 * writes),
        }
    }
}

impl Replay<'_> {
    /// The count of the present member.
    #[must_use]
    pub fn count(&self) -> BigUint {
        let level = &self.period.levels[self.phase];
        match &self.counts {
            Counts::Remainders { states, modulus, .. } => {
                (level.close(|it| states[it]) % u128::from(*modulus)).into()
            }
            Counts::Exact { bands, limb_bits, .. } => {
                let limbs = bands.iter().flat_map(|band| (0..LIMBS).map(move |limb| (band, limb)));
                let sums = limbs.map(|(band, limb)| {
                    level.close(|it| band.states[it].with(band.carries[it]).0[limb])
                });
                sums.rev().fold(BigUint::ZERO, |count, sum| (count << *limb_bits) + sum)
            }
        }
    }

    /// Goes on to the next member.
    ///
    /// # Errors
    /// If the counts outgrow the memory, or the work is stopped.
    pub fn advance(&mut self) -> Result<(), Error> {
        let (level, control) = (&self.period.levels[self.phase], &self.control);
        control.check()?;
        self.phase = 1 - self.phase;
        match &mut self.counts {
            Counts::Remainders { states, modulus, slots }
                if modulus.leading_zeros() >= level.growth =>
            {
                level.add_up(states.drain(..), &mut slots.0);
                states.extend(level.next.iter().map(|&slot| slots.0[slot as usize] % *modulus));
            }
            Counts::Remainders { states, modulus, slots } => {
                level.add_up(states.drain(..).map(u128::from), &mut slots.1);
                let remainder =
                    |&slot: &u32| (slots.1[slot as usize] % u128::from(*modulus)) as u64;
                states.extend(level.next.iter().map(remainder));
            }
            Counts::Exact { bands, limb_bits, slots } => {
                let states = level.states.max(level.next.len()) * (bands.len() + 1);
                self.lease.cover(40 * (states + slots.len() * level.slot_count()))?;
                let run = |(bands, slots): (&mut [Band], &mut Vec<Limbs>)| {
                    for band in bands {
                        self.vectors.run(
                            #[inline(always)]
                            || band.advance(level, *limb_bits, slots),
                        );
                    }
                };
                if slots.len() > 1
                    && bands.len() > 1
                    && bands.len() * level.writes() >= WORTH_SHARING
                {
                    let share = bands.len().div_ceil(slots.len());
                    control.install(|| {
                        bands.par_chunks_mut(share).zip(slots).for_each(run);
                        Ok::<(), Error>(())
                    })?;
                } else {
                    run((bands, &mut slots[0]));
                }
                pass_carries(bands);
            }
        }
        Ok(())
    }
}

impl Band {
    #[inline(always)]
    fn advance(&mut self, level: &Level, limb_bits: u32, slots: &mut Vec<Limbs>) {
        let counts = self.states.iter().zip(&self.carries);
        level.add_up(counts.map(|(&limbs, &carry)| limbs.with(carry)), slots);
        self.states.resize(level.next.len(), Limbs::default());
        self.carries.resize(level.next.len(), 0);
        let (slots, outputs) = (slots.as_slice(), self.states.iter_mut().zip(&mut self.carries));
        for ((state, carry), &slot) in outputs.zip(&level.next) {
            let sums = slots[slot as usize].0;
            let [a, b, c, d] = sums.map(|sum| sum >> limb_bits);
            *state = Limbs(sums.map(|sum| sum % (1 << limb_bits))) + Limbs([0, a, b, c]);
            *carry = d;
        }
    }
}

/// Hands each band's carries to the next.
fn pass_carries(bands: &mut Vec<Band>) {
    let mut carries = vec![0; bands[0].states.len()];
    bands.iter_mut().for_each(|band| std::mem::swap(&mut band.carries, &mut carries));
    if carries.iter().any(|&carry| carry > 0) {
        bands.push(Band { states: vec![Limbs::default(); carries.len()], carries });
    }
}
