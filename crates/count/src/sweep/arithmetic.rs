//! Counts as runs of machine words, the least significant first.

use std::ops::BitOr;

pub(super) trait Word: Copy + Default + PartialEq + BitOr<Output = Self> {
    const BITS: usize;
    fn from_u64(value: u64) -> Self;
    fn to_u64(self) -> u64;
    fn add_with_carry(self, other: Self, carry: bool) -> (Self, bool);
}

macro_rules! word {
    ($type:ty) => {
        impl Word for $type {
            const BITS: usize = <$type>::BITS as usize;

            #[inline(always)]
            fn from_u64(value: u64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn to_u64(self) -> u64 {
                self.into()
            }

            #[inline(always)]
            fn add_with_carry(self, other: Self, carry: bool) -> (Self, bool) {
                self.carrying_add(other, carry)
            }
        }
    };
}
word!(u32);
word!(u64);

/// The number of words in a count.
pub(super) trait Length: Copy {
    fn get(self) -> usize;
}

/// A length that the compiler knows.
#[derive(Clone, Copy)]
pub(super) struct Fixed<const WORDS: usize>;

impl<const WORDS: usize> Length for Fixed<WORDS> {
    #[inline(always)]
    fn get(self) -> usize {
        WORDS
    }
}

impl Length for usize {
    #[inline(always)]
    fn get(self) -> usize {
        self
    }
}

/// The caller has made sure that the sum fits, or does not care for it.
#[inline(always)]
pub(super) fn add<W: Word>(sum: &mut [W], term: &[W]) {
    let mut carry = false;
    for (sum, &term) in sum.iter_mut().zip(term) {
        (*sum, carry) = sum.add_with_carry(term, carry);
    }
}

#[inline(always)]
fn is_zero<W: Word>(count: &[W]) -> bool {
    count.iter().fold(0, |all, word| all | word.to_u64()) == 0
}

/// The counts that are not zero, with their places. Most are zero, so they are first tested a run
/// at a time, with vector instructions and no branch.
pub(super) struct Nonzeros<'a, W> {
    counts: &'a [W],
    length: usize,
    /// The place after the current run.
    end: usize,
    /// The counts of that run that are still to come.
    mask: u32,
}

impl<'a, W> Nonzeros<'a, W> {
    const RUN: usize = u32::BITS as usize;

    #[inline(always)]
    pub(super) fn new(counts: &'a [W], length: usize) -> Self {
        Self { counts, length, end: 0, mask: 0 }
    }
}

impl<'a, W: Word> Iterator for Nonzeros<'a, W> {
    type Item = (u64, &'a [W]);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        while self.mask == 0 {
            let rest = self.counts.get(self.end * self.length..)?;
            // The compiler vectorises only the run whose length it knows.
            self.mask = match rest.get(..Self::RUN * self.length) {
                Some(whole) => nonzero_mask(whole, self.length),
                None => nonzero_mask(rest, self.length),
            };
            self.end += Self::RUN;
        }
        let place = self.end - Self::RUN + self.mask.trailing_zeros() as usize;
        self.mask &= self.mask - 1;
        Some((place as u64, &self.counts[place * self.length..][..self.length]))
    }
}

#[inline(always)]
fn nonzero_mask<W: Word>(run: &[W], length: usize) -> u32 {
    let mut mask = 0;
    for (place, count) in run.chunks_exact(length).enumerate() {
        mask |= u32::from(!is_zero(count)) << place;
    }
    mask
}

/// The bits of the largest of some counts, and how many of them are not zero.
#[inline(always)]
pub(super) fn measure<W: Word>(counts: &[W], length: usize) -> (usize, usize) {
    if length == 1 {
        // Sums in the counts' own width keep the vector lanes full.
        let (mut all, mut entries) = (W::default(), 0);
        for run in counts.chunks(1 << 30) {
            let mut nonzero = 0u32;
            for &count in run {
                all = all | count;
                nonzero += u32::from(count != W::default());
            }
            entries += nonzero as usize;
        }
        return ((u64::BITS - all.to_u64().leading_zeros()) as usize, entries);
    }
    let entries = counts.chunks_exact(length).filter(|count| !is_zero(count)).count();
    for word in (0..length).rev() {
        let all = counts.chunks_exact(length).fold(0, |all, count| all | count[word].to_u64());
        if all != 0 {
            return (word * W::BITS + all.ilog2() as usize + 1, entries);
        }
    }
    (0, 0)
}
