//! Runs a group's program on its counts.
//!
//! A block that stays sparse is an unsorted list of ranks and counts, to which transfers only
//! append. Any other is a vector indexed by rank. A block is loaded when it is first used, and after
//! its last use it is handed on and its space reused, so that most of the work is in cache.
//!
//! The *ledger* follows the sum of each block: what it was loaded with, plus what it received, less
//! what was dropped on the way. A block leaves the window only if its counts add up to that.

use std::sync::Arc;

use crate::arithmetic::{Length, Measure, Tally, Word, compact};
use crate::error::Error;
use crate::pairing::{CHUNK, Kind, MAX_TABLED_ENDS, Op, Rank, pairings};
use crate::pattern::Pattern;
use crate::store::block::clamped;
use crate::store::budget::{Arena, Budget, Pacer};
use crate::store::list::States;
use crate::sweep::compile::CompiledWindow;
use crate::sweep::group::Input;
use crate::sweep::program::{Program, Transfer};
use crate::sweep::transfer::{Target, add_list, add_vector};
use crate::vectors::SLACK;

/// Takes each node that leaves a window, with its pattern and its states.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(u32, Pattern, &States) -> Result<(), Error>;

/// When blocks are lists.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// For each number of pairs, the longest list that takes in more.
    pub(super) longest_list: [u64; 17],
}

impl Layout {
    #[inline(always)]
    pub(super) fn is_vector(&self, ends: u32, entries: u64) -> bool {
        entries > self.longest_list[ends as usize / 2]
    }
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// Where its counts start, in words.
    counts: usize,
    ranks: usize,
    /// The length of a list or a vector.
    entries: usize,
    /// The counts that it has room for: none until it is first used.
    room: usize,
    is_vector: bool,
    expected: Tally,
}

pub(super) struct Workspace<W> {
    counts: Arena<W>,
    ranks: Arena<Rank>,
    slots: Vec<Slot>,
    /// A chunk of a vector as a list, and the images of a chunk.
    chunk: (Vec<Rank>, Arena<W>),
    images: Vec<Rank>,
    /// The ops that flip the block which is being loaded.
    flips: Vec<Op>,
    pacer: Pacer,
    budget: Arc<Budget>,
}

/// One group, ready to run.
pub(super) struct Task<'a> {
    pub(super) window: &'a CompiledWindow,
    pub(super) program: &'a Program,
    pub(super) inputs: &'a [Input<'a>],
    pub(super) layout: &'a Layout,
}

impl<W: Word> Workspace<W> {
    pub(super) fn new(budget: &Arc<Budget>) -> Self {
        Self {
            counts: Arena::new(budget),
            ranks: Arena::new(budget),
            slots: Vec::new(),
            chunk: (vec![0; CHUNK + SLACK], Arena::new(budget)),
            images: vec![0; CHUNK],
            flips: Vec::new(),
            pacer: Pacer::new(budget),
            budget: Arc::clone(budget),
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&self.counts.items[..]) + size_of_val(&self.ranks.items[..])) as u64
    }

    pub(super) fn free(&mut self) {
        (self.counts, self.ranks) = (Arena::new(&self.budget), Arena::new(&self.budget));
    }

    /// Stops with `false` at the first output that does not add up. With no sink, the outputs stay
    /// for [`Self::states`].
    pub(super) fn run(
        &mut self,
        task: &Task,
        length: impl Length,
        mut sink: Option<Sink>,
    ) -> Result<bool, Error> {
        let Program { nodes, transfers, outputs, .. } = task.program;
        self.counts.reset();
        self.ranks.reset();
        self.chunk.1.only((CHUNK + SLACK).saturating_mul(length.get()))?;
        self.slots.clear();
        self.slots.resize(nodes.len(), Slot::default());
        // In a group that fits the cache anyway, asking at each transfer costs more than it saves.
        let is_small = task.program.is_small;
        for node in (0..task.inputs.len()).filter(|&node| is_small && nodes[node].has_transfers) {
            self.load(task, node, length)?;
        }
        for transfer @ &Transfer { from, to, is_last, .. } in transfers {
            if !is_small {
                self.load(task, from as usize, length)?;
                self.load(task, to as usize, length)?;
            }
            if !self.transfer(task, transfer, length)? {
                return Ok(false);
            }
            if !is_small {
                for (node, is_last) in [from, to].into_iter().zip(is_last) {
                    if is_last && !self.finish(task, node, length.get(), &mut sink)? {
                        return Ok(false);
                    }
                }
            }
        }
        for &node in outputs.iter().filter(|&&it| is_small || !nodes[it as usize].has_transfers) {
            self.load(task, node as usize, length)?;
            if !self.finish(task, node, length.get(), &mut sink)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A node's states, if they add up.
    pub(super) fn states(&self, node: u32, ends: u32, length: usize) -> Option<States<'_>> {
        let slot = &self.slots[node as usize];
        let counts = &self.counts.items[slot.counts..][..slot.entries * length];
        let measure = self.budget.vectors.run(
            #[inline(always)]
            || Measure::of(counts, length),
        );
        let ranks = (!slot.is_vector).then(|| &self.ranks.items[slot.ranks..][..slot.entries]);
        let states = States { ends, ranks, counts: W::counts(counts, length), measure };
        (measure.tally == slot.expected).then_some(states)
    }

    #[inline(always)]
    fn finish(
        &mut self,
        task: &Task,
        node: u32,
        length: usize,
        sink: &mut Option<Sink>,
    ) -> Result<bool, Error> {
        let (slot, about) = (self.slots[node as usize], &task.program.nodes[node as usize]);
        if about.is_output {
            self.pacer.spend(4 * (slot.entries * length) as u64)?;
            let Some(states) = self.states(node, about.ends, length) else { return Ok(false) };
            let Some(sink) = sink else { return Ok(true) };
            if states.measure.entries > 0 {
                sink(node, about.pattern, &states)?;
            }
        }
        self.release(&slot, length);
        Ok(true)
    }

    #[inline(always)]
    fn release(&mut self, slot: &Slot, length: usize) {
        self.counts.release(slot.counts, slot.room * length);
        if !slot.is_vector {
            self.ranks.release(slot.ranks, slot.room);
        }
    }

    #[inline(always)]
    fn list(&mut self, room: u64, length: usize) -> Result<Slot, Error> {
        let room = clamped(room);
        let counts = self.counts.take(room.saturating_mul(length))?;
        Ok(Slot { counts, ranks: self.ranks.take(room)?, room, ..Slot::default() })
    }

    /// A vector of zeros.
    #[inline(always)]
    fn vector(&mut self, ends: u32, length: usize) -> Result<Slot, Error> {
        let room = clamped(pairings(ends));
        let counts = self.counts.take(room.saturating_mul(length))?;
        self.counts.items[counts..][..room * length].fill(W::default());
        Ok(Slot { counts, entries: room, room, is_vector: true, ..Slot::default() })
    }

    #[inline(always)]
    fn load(&mut self, task: &Task, node: usize, length: impl Length) -> Result<(), Error> {
        match task.inputs.get(node) {
            Some(input) if self.slots[node].room == 0 => self.unpack(task, node, input, length),
            _ => Ok(()),
        }
    }

    fn unpack(
        &mut self,
        task: &Task,
        node: usize,
        Input { block, is_flipped, .. }: &Input,
        length: impl Length,
    ) -> Result<(), Error> {
        let (about, vectors) = (&task.program.nodes[node], self.budget.vectors);
        let (entries, is_vector) =
            (block.header.entries, task.layout.is_vector(about.ends, about.entries));
        self.pacer.spend(4 * (entries * length.get()) as u64)?;
        self.flips.clear();
        if let Some(flip) = task.window.flip.as_ref().filter(|_| *is_flipped) {
            vectors.run(
                #[inline(always)]
                || flip.ops(block.header.pattern, &mut self.flips),
            );
        }
        let mut slot;
        if is_vector && block.is_vector() && self.flips.is_empty() {
            slot = self.vector(about.ends, length.get())?;
            let counts = &mut self.counts.items[slot.counts..][..slot.room * length.get()];
            slot.expected = vectors.run(
                #[inline(always)]
                || block.unpack_counts(counts, length.get()),
            );
        } else {
            let room = if is_vector { entries as u64 } else { about.entries };
            slot = self.list(room + SLACK as u64, length.get())?;
            let ranks = &mut self.ranks.items[slot.ranks..][..slot.room];
            let counts = &mut self.counts.items[slot.counts..][..slot.room * length.get()];
            slot.entries = entries;
            slot.expected = vectors.run(
                #[inline(always)]
                || block.unpack(ranks, counts, length.get(), vectors),
            )?;
            Op::rerank(&self.flips, &mut ranks[..entries]);
        }
        self.slots[node] = slot;
        Ok(())
    }

    /// Gives a node the form in which it can take in all that it ever will.
    #[inline(always)]
    fn make_room(&mut self, task: &Task, node: usize, length: impl Length) -> Result<(), Error> {
        let (old, about) = (self.slots[node], &task.program.nodes[node]);
        if !task.layout.is_vector(about.ends, about.entries) {
            if old.room == 0 {
                self.slots[node] = self.list(about.entries, length.get())?;
            }
        } else if !old.is_vector {
            self.slots[node] = self.vector(about.ends, length.get())?;
            if old.room > 0 {
                self.add(&old, node, Op::new(Kind::Keep, about.ends, 0, 0), length);
                self.release(&old, length.get());
            }
        }
        Ok(())
    }

    /// Returns `false` if the source is empty and should not be.
    #[inline(always)]
    fn transfer(&mut self, task: &Task, it: &Transfer, length: impl Length) -> Result<bool, Error> {
        let from = self.slots[it.from as usize];
        if from.entries > 0 {
            self.pacer.spend((from.entries * length.get()) as u64)?;
            self.make_room(task, it.to as usize, length)?;
            self.add(&from, it.to as usize, it.op, length);
        }
        Ok(from.entries > 0 || from.expected == Tally(0))
    }

    #[inline(always)]
    fn add(&mut self, from: &Slot, to: usize, op: Op, length: impl Length) {
        let (to, words) = (&mut self.slots[to], length.get());
        let [source, counts] =
            self.counts.runs([(from.counts, from.entries * words), (to.counts, to.room * words)]);
        let lost = if from.is_vector && to.is_vector && op.ends() <= MAX_TABLED_ENDS {
            add_vector(op, source, counts, length)
        } else {
            let ranks_of = |it: &Slot, room| if it.is_vector { (0, 0) } else { (it.ranks, room) };
            let [listed, ranks] =
                self.ranks.runs([ranks_of(from, from.entries), ranks_of(to, to.room)]);
            let mut target = match to.is_vector {
                true => Target::Vector(counts, &mut self.images),
                false => Target::List(ranks, counts, &mut to.entries),
            };
            if from.is_vector {
                let (ranks, counts) = (&mut self.chunk.0, &mut self.chunk.1.items);
                let chunks = (0..).step_by(CHUNK).zip(source.chunks(CHUNK * words));
                chunks.fold(Tally(0), |lost, (first, chunk)| {
                    let entries =
                        compact((chunk, words), first, (ranks, counts), self.budget.vectors);
                    let list = (&ranks[..entries], &counts[..entries * words]);
                    lost + add_list(op, list, &mut target, length)
                })
            } else {
                add_list(op, (listed, source), &mut target, length)
            }
        };
        to.expected += from.expected - lost;
        #[cfg(test)]
        if let Some(word) = self.counts.items[to.counts..][..to.entries * words].first_mut() {
            *word = W::from_u64(word.to_u64() ^ self.budget.saboteur.strike(Site::Sweep));
        }
    }
}

#[cfg(test)]
use crate::tests::faults::Site;
