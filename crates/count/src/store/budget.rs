//! Every large allocation is booked before it is made, so a count stops short of its cap.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use leaper_graph::Control;

use super::allocator::Trimmer;
use crate::error::{Error, out_of_memory};
use crate::options::Options;
use crate::vectors::Vectors;

/// For the program itself, its stacks and the tables that need no booking.
const RESERVED_BYTES: u64 = 32 << 20;

/// About a millisecond of work, in additions.
const WORK_BETWEEN_CHECKS: u64 = 1 << 19;

/// What the threads of one count may use.
pub(crate) struct Budget {
    control: Control,
    pub(crate) vectors: Vectors,
    cap: u64,
    /// What is left for bookings once the reserve and the allocator's slack are set aside.
    usable: u64,
    booked: AtomicU64,
    trimmer: Trimmer,
    #[cfg(test)]
    pub(crate) saboteur: Arc<crate::tests::faults::Saboteur>,
}

impl Budget {
    pub(crate) fn new(options: &Options) -> Arc<Self> {
        let (control, vectors) = (options.control.clone(), Vectors::detect(options));
        let cap = control.memory();
        let usable = cap.saturating_sub(RESERVED_BYTES.min(cap / 2)) / 8 * 7;
        Arc::new(Self {
            control,
            vectors,
            cap,
            usable,
            booked: AtomicU64::new(0),
            trimmer: Trimmer::new(cap),
            #[cfg(test)]
            saboteur: Arc::clone(&options.saboteur),
        })
    }

    /// The cap under which so many bytes can be booked.
    pub(crate) fn cap_for(bytes: f64) -> f64 {
        let padded = bytes / 7.0 * 8.0;
        padded + padded.min(RESERVED_BYTES as f64)
    }
}

/// Asks whether work may go on, once for each millisecond or so of it.
pub(crate) struct Pacer {
    control: Control,
    spent: u64,
}

impl Pacer {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self { control: budget.control.clone(), spent: 0 }
    }

    /// Notes the work of about so many additions.
    #[inline(always)]
    pub(crate) fn spend(&mut self, work: u64) -> Result<(), Error> {
        self.spent += work;
        if self.spent < WORK_BETWEEN_CHECKS {
            return Ok(());
        }
        self.spent = 0;
        self.control.check()
    }
}

/// Booked memory, which is given back on drop.
pub(crate) struct Lease {
    budget: Arc<Budget>,
    bytes: u64,
}

impl Lease {
    pub(crate) fn empty(budget: &Arc<Budget>) -> Self {
        Self { budget: Arc::clone(budget), bytes: 0 }
    }

    pub(crate) fn of(budget: &Arc<Budget>, bytes: usize) -> Result<Self, Error> {
        let mut lease = Self::empty(budget);
        lease.cover(bytes)?;
        Ok(lease)
    }

    /// Grows to at least so many bytes.
    #[inline]
    pub(crate) fn cover(&mut self, bytes: usize) -> Result<(), Error> {
        let Some(more @ 1..) = (bytes as u64).checked_sub(self.bytes) else { return Ok(()) };
        let Budget { cap, usable, booked, trimmer, .. } = &*self.budget;
        let within = |booked: u64| booked.checked_add(more).filter(|total| total <= usable);
        match booked.fetch_update(Ordering::Relaxed, Ordering::Relaxed, within) {
            Ok(_) => {
                self.bytes += more;
                trimmer.make_room(more);
                Ok(())
            }
            // What was booked when the memory ran out is no prediction of the whole need.
            Err(_) => Err(out_of_memory(*cap, Budget::cap_for(bytes as f64).max(*cap as f64))),
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.budget.booked.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

/// Shorter runs are not worth reusing.
const SHORTEST_REUSED: usize = 64;

/// Scratch space that is handed out in runs. Runs hold whatever was left there.
pub(crate) struct Arena<T> {
    pub(crate) items: Vec<T>,
    used: usize,
    /// For each class of lengths, the starts of the runs that were given back.
    released: Vec<Vec<usize>>,
    lease: Lease,
}

/// The class of a length, and the longest in it. There are four for each power of two, and more
/// where rounding up would waste much.
#[inline(always)]
fn class_of(length: usize) -> (usize, usize) {
    let power = (length - 1).ilog2();
    let shift = power - if power < 22 { 2 } else { 5 };
    let steps = (length - 1) >> shift;
    let class =
        if power < 22 { 4 * shift as usize + steps } else { 32 * (shift as usize - 15) + steps };
    (class, (steps + 1).saturating_mul(1 << shift))
}

impl<T: Copy + Default> Arena<T> {
    pub(crate) fn new(budget: &Arc<Budget>) -> Self {
        Self { items: Vec::new(), used: 0, released: Vec::new(), lease: Lease::empty(budget) }
    }

    pub(crate) fn reset(&mut self) {
        self.used = 0;
        self.released.iter_mut().for_each(Vec::clear);
    }

    /// A run at the start, in place of all others.
    #[inline(always)]
    pub(crate) fn only(&mut self, length: usize) -> Result<&mut [T], Error> {
        self.used = 0;
        self.push(length)?;
        Ok(&mut self.items[..length])
    }

    /// The start of a new run after all others.
    #[inline(always)]
    pub(crate) fn push(&mut self, length: usize) -> Result<usize, Error> {
        let start = self.used;
        self.used = start.saturating_add(length);
        if self.used > self.items.len() {
            self.grow()?;
        }
        Ok(start)
    }

    /// The start of a run that can be given back. The last that was is likely still in cache.
    #[inline(always)]
    pub(crate) fn take(&mut self, length: usize) -> Result<usize, Error> {
        if length < SHORTEST_REUSED {
            return self.push(length);
        }
        let (class, longest) = class_of(length);
        match self.released.get_mut(class).and_then(Vec::pop) {
            Some(start) => Ok(start),
            None => self.push(longest),
        }
    }

    #[inline(always)]
    pub(crate) fn release(&mut self, start: usize, length: usize) {
        if length >= SHORTEST_REUSED {
            let class = class_of(length).0;
            if self.released.len() <= class {
                self.released.resize(class + 1, Vec::new());
            }
            self.released[class].push(start);
        }
    }

    /// Two runs that do not overlap, each by its start and length.
    #[inline(always)]
    pub(crate) fn runs(&mut self, runs: [(usize, usize); 2]) -> [&mut [T]; 2] {
        let ranges = runs.map(|(start, length)| start..start + length);
        self.items.get_disjoint_mut(ranges).expect("the runs of an arena do not overlap")
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Error> {
        let length = self.used.saturating_add((self.used / 8).min(1 << 22));
        self.lease.cover(length.saturating_mul(size_of::<T>()))?;
        self.items.reserve_exact(length - self.items.len());
        self.items.resize(length, T::default());
        Ok(())
    }
}
