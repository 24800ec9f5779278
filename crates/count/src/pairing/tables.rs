//! Tables of the ops on short pairings, each built when first needed and shared by all threads.

use std::sync::OnceLock;

use super::{Kind, Op, Rank, extract_by_digit, pairings};

/// Tables up to this size fit the cache, and so beat arithmetic even for scattered ranks.
pub(crate) const ALWAYS_TABLED_ENDS: u32 = 12;
/// Tables up to this size pay when a whole vector goes through them.
pub(crate) const MAX_TABLED_ENDS: u32 = 14;
/// The most that the tables for whole vectors above [`ALWAYS_TABLED_ENDS`] can take.
pub(crate) const LARGE_TABLE_BYTES: u64 = 200 << 20;

const SIZES: usize = MAX_TABLED_ENDS as usize / 2 + 1;
const PLACES: usize = MAX_TABLED_ENDS as usize + 2;
const OP_COUNT: usize = (Kind::Mirror as usize + 1) * SIZES * PLACES * PLACES;

type Table<T> = OnceLock<Box<[T]>>;

static OPS: [Table<u32>; OP_COUNT] = [const { OnceLock::new() }; _];
static CASCADES: [OnceLock<Box<Cascade>>; OP_COUNT] = [const { OnceLock::new() }; _];
static EXTRACTIONS: [Table<(u16, u16)>; SIZES * PLACES] = [const { OnceLock::new() }; _];

/// An op as two lookups in tables that many ops share, in place of a large table of its own.
pub(super) struct Cascade {
    extraction: &'static [(u16, u16)],
    /// As [`Op::beside`]. The table is empty for a mate that drops the pairing.
    by_mate: [(Rank, &'static [u32]); MAX_TABLED_ENDS as usize],
}

impl Cascade {
    fn new(op: Op) -> Self {
        let by_mate = std::array::from_fn(|mate| {
            let mate = Some(mate as u32).filter(|&mate| mate < op.ends() && mate != op.pivot());
            let shorter = mate.and_then(|mate| op.beside(mate));
            shorter.map_or((0, &[][..]), |(base, op)| (base, op.table()))
        });
        Self { extraction: extraction(op.ends(), op.pivot()), by_mate }
    }

    #[inline(always)]
    pub(super) fn apply(&self, rank: Rank) -> Option<Rank> {
        let (mate, rest) = self.extraction[rank as usize];
        let (base, table) = self.by_mate[usize::from(mate)];
        Some(base + u64::from(*table.get(usize::from(rest))?))
    }
}

impl Op {
    #[inline(always)]
    fn place(self) -> usize {
        debug_assert!(self.ends() <= MAX_TABLED_ENDS);
        let family = self.kind as usize * SIZES + usize::from(self.ends / 2);
        (family * PLACES + usize::from(self.i)) * PLACES + usize::from(self.j)
    }

    /// The new rank of each pairing. A dropped one gets the rank just past the last.
    #[inline(always)]
    pub(crate) fn table(self) -> &'static [u32] {
        OPS[self.place()].get_or_init(|| self.build_table())
    }

    fn build_table(self) -> Box<[u32]> {
        let ranks = 0..pairings(self.ends());
        if self.kind == Kind::Keep {
            return ranks.map(|rank| rank as u32).collect();
        }
        let (cascade, dropped) = (Cascade::new(self), pairings(self.ends() - 2));
        ranks.map(|rank| cascade.apply(rank).unwrap_or(dropped) as u32).collect()
    }

    #[inline(always)]
    pub(super) fn cascade(self) -> &'static Cascade {
        CASCADES[self.place()].get_or_init(|| Box::new(Cascade::new(self)))
    }
}

/// For each pairing, the mate of `end` and the rank of the other pairs.
#[inline(always)]
pub(super) fn extraction(ends: u32, end: u32) -> &'static [(u16, u16)] {
    debug_assert!(ends <= MAX_TABLED_ENDS);
    EXTRACTIONS[ends as usize / 2 * PLACES + end as usize].get_or_init(|| {
        let entries = (0..pairings(ends)).map(|rank| extract_by_digit(ends, rank, end));
        entries.map(|(mate, rest)| (mate as u16, rest as u16)).collect()
    })
}
