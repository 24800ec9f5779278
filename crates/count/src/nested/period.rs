//! Records one period of a strip's sweep.
//!
//! Far enough from its start, each level of a strip is swept like the last. The states that ever
//! occur there are finitely many, so a level is one fixed list of additions. Two levels are
//! recorded, since with two colours the odd and the even ones have different states.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;
use leaper_graph::{Circuit, Link, Vertex};
use num_bigint::BigUint;

use super::{Family, TRUNK_PRUNING};
use crate::error::{Error, ensure, too_wide};
use crate::options::Options;
use crate::pairing::Rank;
use crate::pattern::{MAX_CELLS, Pattern};
use crate::store::budget::{Budget, Lease};
use crate::sweep::compile::CompiledWindow;
use crate::sweep::tape::Tape;

/// In its table and its block, and with its slots while they are merged.
const BYTES_PER_STATE: usize = 400;

/// The counts of a family of strips from some member on, as a linear map to apply again and again.
#[derive(Clone, Debug)]
pub struct Period {
    pub(super) levels: [Level; 2],
    /// The counts of the states of the first member.
    pub(super) start: Vec<BigUint>,
}

/// Additions among *slots*: a zero, then the states, then those that only sums fill.
#[derive(Clone, Debug, Default)]
pub(super) struct Level {
    pub(super) states: usize,
    pub(super) extra_slots: usize,
    /// Two terms, and the slot for their sum. That is a new one, until [`Level::reuse_slots`].
    pub(super) sums: Vec<[u32; 3]>,
    /// The slot of each state of the next level.
    pub(super) next: Vec<u32>,
    /// Each state from which a member that ends here has cycles, and how many for each way to it.
    pub(super) closing: Vec<(u32, u64)>,
    /// The bits by which a slot can be longer than the longest state.
    pub(super) growth: u32,
}

impl Level {
    /// Makes `target` the slot of its sum with another. What gets just one count shares its slot.
    pub(super) fn add(&mut self, source: u32, target: &mut u32) {
        if source != 0 && *target != 0 {
            let sum = self.new_slot();
            self.sums.push([source, *target, sum]);
            *target = sum;
        } else {
            *target += source;
        }
    }

    pub(super) fn slot_count(&self) -> usize {
        1 + self.states + self.extra_slots
    }

    fn new_slot(&mut self) -> u32 {
        self.extra_slots += 1;
        self.slot_count() as u32 - 1
    }

    /// Puts each sum where the latest term that is no longer needed was, so that a replay stays in
    /// the cache.
    pub(super) fn reuse_slots(&mut self) {
        let mut sums = std::mem::take(&mut self.sums);
        let mut readers = vec![0_u32; self.slot_count()];
        let terms = sums.iter().flat_map(|sum| &sum[..2]);
        terms.chain(&self.next).for_each(|&slot| readers[slot as usize] += 1);
        let (mut moved, mut free) = (Vec::from_iter(0..self.slot_count() as u32), Vec::new());
        self.extra_slots = 0;
        for sum in &mut sums {
            for term in &mut sum[..2] {
                let old = *term as usize;
                (*term, readers[old]) = (moved[old], readers[old] - 1);
                free.extend((readers[old] == 0).then_some(*term));
            }
            let slot = free.pop().unwrap_or_else(|| self.new_slot());
            (moved[sum[2] as usize], sum[2]) = (slot, slot);
        }
        self.next.iter_mut().for_each(|slot| *slot = moved[*slot as usize]);
        self.sums = sums;
    }
}

type State = (Pattern, Rank);
type Blocks = BTreeMap<Pattern, Vec<Rank>>;

impl Period {
    /// Records the family of [`crate::count_nested`] from member `first` on. Every level from two
    /// links' reach before that one must be like the next, and the circuit must go on for six
    /// levels and one reach after it.
    ///
    /// # Errors
    /// If the family is malformed or too wide, or its states do not fit in memory.
    pub fn record(
        circuit: &Circuit,
        levels: &[Option<u32>],
        first: u32,
        options: &Options,
    ) -> Result<Self, Error> {
        let (family, budget) = (Family::new(circuit, levels, first)?, Budget::new(options));
        let mut recorder = Recorder { family: &family, tape: Tape::new(&budget), budget };
        let mut counts = BTreeMap::from([((0, 0), BigUint::from(1_u8))]);
        for member in 0..first {
            counts = recorder.advance(member, &counts)?;
        }
        family.require_period(first)?;
        let (states, _lease) = recorder.all_states(first, counts.keys().copied().collect())?;
        let level = |recorder: &mut Recorder, phase: usize| {
            recorder.level(first + phase as u32, &states[phase], &states[1 - phase])
        };
        let levels = [level(&mut recorder, 0)?, level(&mut recorder, 1)?];
        let start =
            states[0].iter().map(|state| counts.remove(state).unwrap_or_default()).collect();
        drop((recorder, states));
        Self { levels, start }.merged(&options.control)
    }

    /// A bound on the order of a linear recurrence for every `step`th count.
    #[must_use]
    pub fn order_bound(&self, step: u64) -> usize {
        let [even, odd] = self.levels.each_ref().map(|level| level.states);
        if step.is_multiple_of(2) { even.min(odd) + 1 } else { even + odd }
    }
}

impl Family {
    /// The trunk's links from where one member leaves it to where the next does.
    fn stretch(&self, member: u32) -> Range<usize> {
        let start = if member == 0 { 0 } else { self.branch_time(member) };
        start..self.branch_time(member + 1)
    }

    /// The next two levels must be the last two again.
    fn require_period(&self, first: u32) -> Result<(), Error> {
        let shift = (self.levelled_vertices(first + 2) - self.levelled_vertices(first)) as Vertex;
        let moved =
            |cell: Vertex| if (cell as usize) < self.levels.len() { cell + shift } else { cell };
        let is_repeated = |member| {
            let [early, late] = [member, member + 2].map(|it| self.stretch(it));
            let shifted = |&link: &Link| {
                let mut link = link;
                link.ends = link.ends.map(moved);
                link
            };
            self.trunk
                .frontier(early.start)
                .into_iter()
                .map(moved)
                .eq(self.trunk.frontier(late.start))
                && self.trunk.links[early]
                    .iter()
                    .map(shifted)
                    .eq(self.trunk.links[late].iter().copied())
        };
        ensure(is_repeated(first) && is_repeated(first + 1), "the family has no period")
    }

    fn window(&self, member: u32) -> Result<CompiledWindow, Error> {
        let stretch = self.stretch(member);
        let frontier = self.trunk.frontier(stretch.start);
        match self.trunk.cells(&frontier, stretch.clone()).len() {
            ..=MAX_CELLS => Ok(CompiledWindow::new(&self.trunk, &frontier, stretch, TRUNK_PRUNING)),
            cells => Err(too_wide(cells)),
        }
    }
}

struct Recorder<'a> {
    family: &'a Family,
    tape: Tape,
    budget: Arc<Budget>,
}

impl Recorder<'_> {
    /// Records some sorted states through a window, and returns the tape's number for each.
    fn record(
        &mut self,
        window: &CompiledWindow,
        states: &[State],
    ) -> Result<Vec<Option<usize>>, Error> {
        let mut blocks = Blocks::new();
        states.iter().for_each(|&(pattern, rank)| blocks.entry(pattern).or_default().push(rank));
        self.tape.program.trace_patterns(window, blocks.keys().copied())?;
        self.tape.record(blocks.values().map(Vec::as_slice))?;
        let numbers = blocks.values().enumerate().flat_map(|(node, ranks)| {
            let mut numbers = self.tape.states(node);
            ranks.iter().map(move |_| numbers.next())
        });
        Ok(numbers.collect())
    }

    /// The states that leave the last window, with the tape's numbers.
    fn outputs(&self, window: &CompiledWindow) -> impl Iterator<Item = (State, usize)> {
        self.tape.outputs(window).flat_map(|(node, pattern)| {
            self.tape
                .ranks(node)
                .iter()
                .map(move |&rank| (pattern, rank))
                .zip(self.tape.states(node))
        })
    }

    /// A value for each state of the tape: these at the inputs, and what the additions make of them.
    fn run<V: Clone + Default>(
        &self,
        inputs: impl Iterator<Item = (Option<usize>, V)>,
        mut add: impl FnMut(&mut V, &mut V),
    ) -> Result<(Vec<V>, Lease), Error> {
        let lease = Lease::of(&self.budget, 4 * self.tape.state_count() * size_of::<V>())?;
        let mut values = vec![V::default(); self.tape.state_count()];
        inputs
            .filter_map(|(state, it)| Some((state?, it)))
            .for_each(|(state, it)| values[state] = it);
        self.tape.runs.iter().for_each(|run| self.tape.each_addition(run, &mut values, &mut add));
        Ok((values, lease))
    }

    fn advance(
        &mut self,
        member: u32,
        counts: &BTreeMap<State, BigUint>,
    ) -> Result<BTreeMap<State, BigUint>, Error> {
        let _lease = Lease::of(&self.budget, 2 * counts.len() * BYTES_PER_STATE)?;
        let window = self.family.window(member)?;
        let numbers = self.record(&window, &Vec::from_iter(counts.keys().copied()))?;
        let inputs = numbers.into_iter().zip(counts.values().cloned());
        let (mut values, _lease) = self.run(inputs, |source, target| *target += &*source)?;
        Ok(self
            .outputs(&window)
            .map(|(state, at)| (state, std::mem::take(&mut values[at])))
            .collect())
    }

    /// For the even and the odd levels, in order, all states that follow from these.
    fn all_states(
        &mut self,
        first: u32,
        mut new: Vec<State>,
    ) -> Result<([Vec<State>; 2], Lease), Error> {
        let windows = [self.family.window(first)?, self.family.window(first + 1)?];
        let mut known: [hashbrown::HashSet<State>; 2] =
            [new.iter().copied().collect(), Default::default()];
        let (mut lease, mut phase) = (Lease::empty(&self.budget), 0);
        while !new.is_empty() {
            self.record(&windows[phase], &new)?;
            let most = known[0].len() + known[1].len() + self.outputs(&windows[phase]).count();
            lease.cover(most * BYTES_PER_STATE)?;
            let states = self.outputs(&windows[phase]).map(|(state, _)| state);
            new = states.filter(|&state| known[1 - phase].insert(state)).collect();
            new.sort_unstable();
            phase = 1 - phase;
        }
        let mut states = known.map(Vec::from_iter);
        states.iter_mut().for_each(|states| states.sort_unstable());
        Ok((states, lease))
    }

    fn level(
        &mut self,
        member: u32,
        states: &[State],
        next_states: &[State],
    ) -> Result<Level, Error> {
        let mut level = Level { states: states.len(), ..Level::default() };
        let window = self.family.window(member)?;
        let numbers = self.record(&window, states)?;
        ensure(self.tape.state_count() < 1 << 28, "a level has too many states")?;
        let (slots, _lease) =
            self.run(numbers.into_iter().zip(1..), |&mut from, to| level.add(from, to))?;
        let slots: HashMap<State, u32> =
            self.outputs(&window).map(|(it, at)| (it, slots[at])).collect();
        level.next =
            next_states.iter().map(|state| slots.get(state).copied().unwrap_or(0)).collect();

        let time = self.family.branch_time(member);
        if let Some(window) =
            self.family.closing(member, time, &self.family.trunk.frontier(time))?
        {
            let numbers = self.record(&window, states)?;
            let mut cycles = vec![0_u64; self.tape.state_count()];
            self.outputs(&window).for_each(|(_, at)| cycles[at] = 1);
            for run in self.tape.runs.iter().rev() {
                self.tape
                    .each_addition(run, &mut cycles, |it, later| *it = it.saturating_add(*later));
            }
            let closing = (0..).zip(numbers).filter_map(|(state, at)| Some((state, cycles[at?])));
            level.closing = closing.filter(|&(_, cycles)| cycles > 0).collect();
        }
        Ok(level)
    }
}
