//! Shares the buckets of a layer among the threads of rayon's current pool.

use std::borrow::Borrow;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use num_bigint::BigUint;
use rayon::prelude::*;

use crate::error::Error;
use crate::join::{Joiner, Meeting};
use crate::options::{Options, Technique};
use crate::pairing;
use crate::pattern::Pattern;
use crate::schedule::orbits::LeaderTest;
use crate::store::budget::Budget;
use crate::store::layer::{Bucket, Layer, LayerBuilder, Partition, Spread};
use crate::store::list::States;
use crate::store::write::Writer;
use crate::sweep::compile::CompiledWindow;
use crate::sweep::group::{Calculator, Groups, Input, in_pieces};

/// The tables are tested after work on so many bytes, beside which that takes no time.
const BYTES_BEFORE_TABLE_TEST: usize = 32 << 20;

/// The counts of one piece of a group may take this share of a thread's memory and of the layer
/// that is read, within limits.
const PIECE_SHARE: u64 = 16;
const PIECE_BYTES: RangeInclusive<u64> = 4 << 20..=512 << 20;
/// With its layers on disk, a sweep may give a piece this share of a thread's memory. Each piece
/// repeats much of the others' work, so small ones can triple the time.
const STAGED_PIECE_SHARE: u64 = 8;
/// Scratch space beyond this share of a thread's memory is given back after its group, since
/// another thread may meet a block that needs nearly all.
const KEPT_SHARE: u64 = 4;

/// Hears the share of a stage that is done.
pub(crate) type Report<'a> = &'a (dyn Fn(f64) + Sync);

pub(crate) struct Workers {
    pub(crate) options: Options,
    pub(crate) budget: Arc<Budget>,
    /// Scratch space is kept between windows, because fresh pages are slow.
    idle: Mutex<Vec<Calculator>>,
    /// The bytes of the largest layer, if they see layers only a part at a time.
    staged_bytes: u64,
}

/// What becomes of the blocks that leave a window.
#[derive(Default)]
pub(crate) struct Storage<'a> {
    /// Those that fail either are left out.
    pub(crate) leader_test: LeaderTest,
    pub(crate) is_wanted: Option<&'a (dyn Fn(Pattern) -> bool + Sync)>,
    pub(crate) partition: Arc<Partition>,
    pub(crate) spread: Spread,
    /// Whether they may take the tight layout, which is smaller and slower.
    pub(crate) is_tight: bool,
}

impl Workers {
    pub(crate) fn new(options: &Options) -> Self {
        let budget = Budget::new(options);
        Self { options: options.clone(), budget, idle: Mutex::default(), staged_bytes: 0 }
    }

    /// For the parts of layers of up to so many bytes.
    pub(crate) fn for_stages(options: &Options, staged_bytes: u64) -> Self {
        Self { staged_bytes, ..Self::new(options) }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Calculator>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn memory_of_a_thread(&self) -> u64 {
        self.options.control.memory() / rayon::current_num_threads() as u64
    }

    /// What a piece may take beside a layer of so many bytes.
    fn piece_bytes(&self, layer_bytes: usize) -> u64 {
        let share = self.memory_of_a_thread().min(layer_bytes as u64) / PIECE_SHARE;
        share.clamp(*PIECE_BYTES.start(), *PIECE_BYTES.end())
    }

    /// Scratch space that splits a group whose counts take more than so many bytes.
    fn calculator(&self, piece_bytes: u64) -> Calculator {
        let idle = self.idle().pop();
        let mut calculator = idle.unwrap_or_else(|| Calculator::new(&self.options, &self.budget));
        let splits_all = !self.options.uses(Technique::WholeGroups);
        calculator.piece_bytes = if splits_all { 0 } else { piece_bytes };
        calculator
    }

    /// The layer before any link.
    pub(crate) fn start(&self) -> Result<Layer, Error> {
        let mut builder = LayerBuilder::new(&Arc::default(), Spread::default(), &self.budget);
        builder.start()?;
        Ok(builder.finish())
    }

    /// Takes buckets through a window. Each that is owned is freed as soon as it is done.
    pub(crate) fn sweep<B: Borrow<Bucket> + Send>(
        &self,
        buckets: Vec<B>,
        window: &CompiledWindow,
        storage: &Storage,
        report: Report,
    ) -> Result<Layer, Error> {
        self.options.control.check()?;
        let bytes = buckets.iter().map(|bucket| bucket.borrow().bytes()).sum();
        let memory = self.memory_of_a_thread();
        let staged = (memory / STAGED_PIECE_SHARE).min(self.staged_bytes / PIECE_SHARE);
        let piece_bytes = self.piece_bytes(bytes).max(staged);
        let kept_bytes = (memory / KEPT_SHARE).max(*PIECE_BYTES.end());
        let fresh = || (self.calculator(piece_bytes), Writer::new(&self.budget));
        let layers = share(buckets, report, |queue| {
            let mut scratch = fresh();
            let mut builder = LayerBuilder::new(&storage.partition, storage.spread, &self.budget);
            for bucket in queue {
                let is_lesser = |name, image| name <= image;
                let groups = Groups::new(bucket.borrow(), window, &self.budget, is_lesser)?;
                let mut inputs = Vec::new();
                for group in groups.names() {
                    groups.get(group, &mut inputs);
                    self.sweep_group(&inputs, (window, storage), &mut scratch, &mut builder)?;
                    if scratch.0.bytes() > kept_bytes {
                        scratch = fresh();
                    }
                }
            }
            self.idle().push(scratch.0);
            Ok(builder.finish())
        })?;
        test_tables(bytes)?;
        Ok(layers.into_iter().reduce(Layer::absorb).expect("there is at least one worker"))
    }

    fn sweep_group(
        &self,
        inputs: &[Input],
        (window, storage): (&CompiledWindow, &Storage),
        (calculator, writer): &mut (Calculator, Writer),
        builder: &mut LayerBuilder,
    ) -> Result<(), Error> {
        let is_tight = storage.is_tight && self.options.uses(Technique::TightBlocks);
        // A group that is its own image would give both patterns of each pair.
        let flip = window.inner_flip.as_ref().filter(|_| window.is_own_image(inputs[0].pattern));
        in_pieces(|piece| {
            let program = &mut calculator.program;
            program.trace(window, inputs)?;
            if let Some(flip) = flip {
                program.retain(|_, pattern| pattern <= flip.image(pattern));
            }
            if !storage.leader_test.is_open() {
                program.retain(|_, it| storage.leader_test.may_lead(window.leave.apply(it)));
            }
            if let Some(is_wanted) = storage.is_wanted {
                program.retain(|_, pattern| is_wanted(window.leave.apply(pattern)));
            }
            if *piece != (0..=Pattern::MAX) {
                program.retain(|_, pattern| piece.contains(&pattern));
            }
            if calculator.settle(inputs, false)
                && let Some(middle) = calculator.program.middle()
            {
                return Ok(Some(middle));
            }
            let mut write = |_, pattern, states: &States| {
                writer.write(window.leave.apply(pattern), states, is_tight, builder)
            };
            calculator.run(window, inputs, Some(&mut write)).map(|()| None)
        })
    }

    /// The cycles that two layers make. They were dealt to equally many buckets.
    pub(crate) fn join(
        &self,
        [near, far]: [&Layer; 2],
        meeting: &Meeting,
        report: Report,
    ) -> Result<BigUint, Error> {
        let pairs: Vec<_> = near.buckets.iter().zip(&far.buckets).collect();
        let totals = share(pairs, report, |queue| {
            let calculators = [near, far].map(|it| self.calculator(self.piece_bytes(it.bytes())));
            let mut joiner = Joiner::new(meeting, calculators, &self.options, &self.budget);
            for (near, far) in queue {
                joiner.join_buckets([near, far])?;
            }
            joiner.finish()
        })?;
        test_tables(near.bytes())?;
        Ok(totals.into_iter().sum())
    }
}

/// A damaged table would misplace counts and lose none, so the ledger would not see it.
fn test_tables(bytes: usize) -> Result<(), Error> {
    if bytes < BYTES_BEFORE_TABLE_TEST || pairing::tables_are_intact() {
        return Ok(());
    }
    Err(crate::error::fault("a table has changed in memory"))
}

/// Runs a worker on each thread. They draw on one queue, which runs dry once any of them fails.
pub(crate) fn share<T: Send, R: Send>(
    items: Vec<T>,
    report: Report,
    worker: impl Fn(&mut dyn Iterator<Item = T>) -> Result<R, Error> + Sync,
) -> Result<Vec<R>, Error> {
    let total = items.len();
    let (queue, failed) = (Mutex::new(items.into_iter().enumerate()), AtomicBool::new(false));
    let work = |_| {
        let mut next = std::iter::from_fn(|| {
            let (place, item) = queue.lock().unwrap_or_else(PoisonError::into_inner).next()?;
            report(place as f64 / total as f64);
            (!failed.load(Ordering::Relaxed)).then_some(item)
        });
        worker(&mut next).inspect_err(|_| failed.store(true, Ordering::Relaxed))
    };
    if total <= 1 {
        return Ok(vec![work(0)?]);
    }
    (0..rayon::current_num_threads().min(total)).into_par_iter().with_max_len(1).map(work).collect()
}
