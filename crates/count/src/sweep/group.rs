//! Finds the groups in a bucket, and takes them through a window one by one.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::arithmetic::Fixed;
use crate::error::{Error, fault};
use crate::options::{Options, Technique};
use crate::pairing::pairings;
use crate::pattern::{self, Pattern};
use crate::store::block::Block;
use crate::store::budget::{Budget, Lease};
use crate::store::layer::Bucket;
use crate::store::list::States;
use crate::sweep::compile::CompiledWindow;
use crate::sweep::program::Program;
use crate::sweep::workspace::{Layout, Sink, Task, Workspace};

/// A list turns into a vector when it could fill one part in so many; and if that vector is too long
/// for any cache, only when it would be no larger.
const SPARSITY: u64 = 3;
const LONGEST_CACHED: u64 = 1 << 20;
/// Counts of at most so many bits seldom outgrow 32 in one window.
const LIKELY_NARROW: usize = 27;
/// A group is sorted if its blocks have more entries than this on average.
const WORTH_SORTING: usize = 16;

/// A stored block, or its image under the flip.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub(crate) pattern: Pattern,
    pub(crate) block: Block<'a>,
    pub(crate) is_flipped: bool,
}

/// The blocks of a bucket, sorted by group.
pub(crate) struct Groups<'a> {
    /// Each with the name of its group, which is odd if the block is to be flipped.
    sorted: Vec<(u64, &'a [u8])>,
    window: &'a CompiledWindow,
    _lease: Lease,
}

impl<'a> Groups<'a> {
    /// `is_wanted` gets the name of a group and that of its image, or its own twice with no flip.
    pub(crate) fn new(
        bucket: &'a Bucket,
        window: &'a CompiledWindow,
        budget: &Arc<Budget>,
        is_wanted: impl Fn(Pattern, Pattern) -> bool,
    ) -> Result<Self, Error> {
        bucket.verify(budget.vectors)?;
        let most = bucket.block_count() * (1 + usize::from(window.flip.is_some()));
        let _lease = Lease::of(budget, most * size_of::<(u64, &[u8])>())?;
        let mut sorted = Vec::with_capacity(most);
        for Block { header, bytes, .. } in bucket.blocks() {
            let image = window.flip.as_ref().map_or(header.pattern, |it| it.image(header.pattern));
            let name = window.grouping.group(header.pattern);
            let other = if image == header.pattern { name } else { window.grouping.group(image) };
            if is_wanted(name, other) {
                sorted.push((2 * name, bytes));
            }
            if image != header.pattern && is_wanted(other, name) {
                sorted.push((2 * other + 1, bytes));
            }
        }
        sorted.sort_unstable_by_key(|&(key, _)| key / 2);
        Ok(Self { sorted, window, _lease })
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = Pattern> {
        self.sorted.chunk_by(|a, b| a.0 / 2 == b.0 / 2).map(|members| members[0].0 / 2)
    }

    /// Replaces `inputs` with the members of a group.
    pub(crate) fn get(&self, name: Pattern, inputs: &mut Vec<Input<'a>>) {
        let start = self.sorted.partition_point(|&(key, _)| key / 2 < name);
        let members = self.sorted[start..].iter().take_while(|&&(key, _)| key / 2 == name);
        inputs.clear();
        for &(key, bytes) in members {
            let (Some(block), flip) = (Block::first(bytes), self.window.flip.as_ref()) else {
                continue;
            };
            let flip = flip.filter(|_| key % 2 == 1);
            let pattern = flip.map_or(block.header.pattern, |it| it.image(block.header.pattern));
            inputs.push(Input { pattern, block, is_flipped: flip.is_some() });
        }
        // Like blocks then follow each other through the same tables and branches.
        let entries: usize = inputs.iter().map(|input| input.block.header.entries).sum();
        if entries > WORTH_SORTING * inputs.len() {
            inputs.sort_unstable_by_key(|input| (pattern::ends(input.pattern), input.pattern));
        }
    }
}

/// Covers all patterns with ranges. An attempt on a range either does the work, or names the
/// pattern after which to split it. The few groups with many ends would not fit otherwise.
pub(crate) fn in_pieces(
    mut attempt: impl FnMut(&RangeInclusive<Pattern>) -> Result<Option<Pattern>, Error>,
) -> Result<(), Error> {
    let (mut next, mut later) = (Some(0..=Pattern::MAX), Vec::new());
    while let Some(range) = next {
        next = match attempt(&range)? {
            Some(middle) => {
                later.push(middle + 1..=*range.end());
                Some(*range.start()..=middle)
            }
            None => later.pop(),
        };
    }
    Ok(())
}

/// One thread's scratch space for one group.
pub(crate) struct Calculator {
    pub(crate) program: Program,
    narrow: Workspace<u32>,
    wide: Workspace<u64>,
    /// The words of a count in the last run, or none if it was narrow.
    length: Option<usize>,
    layout: Layout,
    fixed_lengths: bool,
    tries_narrow: bool,
    /// A group whose counts take more bytes is split.
    pub(crate) piece_bytes: u64,
    /// Whether the settled group takes more. It then has no other group's space lying beside it.
    is_large: bool,
}

impl Calculator {
    pub(crate) fn new(options: &Options, budget: &Arc<Budget>) -> Self {
        let longest_list = std::array::from_fn(|pairs| match pairings(2 * pairs as u32) {
            _ if !options.uses(Technique::Dense) => u64::MAX,
            cells if cells < 100 || !options.uses(Technique::Sparse) => 0,
            cells @ LONGEST_CACHED.. => cells / 2,
            cells => cells / SPARSITY,
        });
        Self {
            program: Program::new(budget),
            piece_bytes: 0,
            narrow: Workspace::new(budget),
            wide: Workspace::new(budget),
            length: None,
            is_large: false,
            layout: Layout { longest_list },
            fixed_lengths: options.uses(Technique::NarrowIntegers),
            tries_narrow: options.uses(Technique::NarrowFirst),
        }
    }

    /// The bytes that it holds for counts and their ranks.
    pub(crate) fn bytes(&self) -> u64 {
        self.narrow.bytes() + self.wide.bytes()
    }

    /// Ends the dry run. Returns whether its counts would take so much room that it is better
    /// split; they take more if the outputs are to stay.
    pub(crate) fn settle(&mut self, inputs: &[Input], outputs_stay: bool) -> bool {
        self.program.prune(inputs, &self.layout);
        let width = if self.starts_narrow() { 4 } else { 8 * self.program.bits.div_ceil(64) };
        self.is_large =
            self.program.outgrows(self.piece_bytes, width as u64, outputs_stay, &self.layout);
        self.is_large
    }

    fn starts_narrow(&self) -> bool {
        let Program { bits, input_bits, .. } = self.program;
        // While sums stay below 2^63 the ledger is exact, and every overflow leaves it short.
        let is_worth_trying = self.tries_narrow && input_bits <= LIKELY_NARROW && bits < 64;
        self.fixed_lengths && (bits <= 32 || is_worth_trying)
    }

    /// Computes the outputs of a settled group. With no sink they stay for [`Self::states`].
    pub(crate) fn run(
        &mut self,
        window: &CompiledWindow,
        inputs: &[Input],
        mut sink: Option<Sink>,
    ) -> Result<(), Error> {
        let (bits, starts_narrow) = (self.program.bits, self.starts_narrow());
        let task = Task { window, program: &self.program, inputs, layout: &self.layout };
        let (has_sink, mut given) = (sink.is_some(), 0);
        if starts_narrow {
            let mut counted = |node, pattern, states: &States| {
                given += 1;
                sink.as_mut().map_or(Ok(()), |sink| sink(node, pattern, states))
            };
            self.length = None;
            if self.is_large {
                self.wide.free();
            }
            if self.narrow.run(&task, Fixed::<1>, has_sink.then_some(&mut counted))? {
                return Ok(());
            } else if bits <= 32 {
                return Err(unbalanced());
            }
        }
        // The outputs that added up in 32 bits come first again, and are not given twice.
        let mut later = |node, pattern, states: &States| match sink.as_mut() {
            Some(sink) if given == 0 => sink(node, pattern, states),
            _ => {
                given -= 1;
                Ok(())
            }
        };
        let (sink, length) = (has_sink.then_some(&mut later as Sink), bits.div_ceil(64));
        self.length = Some(length);
        if self.is_large {
            self.narrow.free();
        }
        let is_balanced = match self.fixed_lengths.then_some(length) {
            Some(1) => self.wide.run(&task, Fixed::<1>, sink),
            Some(2) => self.wide.run(&task, Fixed::<2>, sink),
            Some(3) => self.wide.run(&task, Fixed::<3>, sink),
            _ => self.wide.run(&task, length, sink),
        };
        if is_balanced? { Ok(()) } else { Err(unbalanced()) }
    }

    /// An output of the last run, which had no sink.
    pub(crate) fn states(&self, node: u32) -> Result<States<'_>, Error> {
        let ends = self.program.nodes[node as usize].ends;
        let states = match self.length {
            None => self.narrow.states(node, ends, 1),
            Some(length) => self.wide.states(node, ends, length),
        };
        states.ok_or_else(unbalanced)
    }
}

fn unbalanced() -> Error {
    fault("the counts that left a window do not add up to those that entered it")
}
