//! Takes a list of ranks through an op.
//!
//! Pairings too long for a table are taken a *stretch* at a time: the ranks that share their first
//! digits. Those digits are worked out once, and leave a tabled op on the last ends. Lists are made
//! of nearly sorted parts, so a rank is usually in the stretch of the one before.

use super::tables::{ALWAYS_TABLED_ENDS, Cascade, MAX_TABLED_ENDS};
use super::{Kind, Op, Rank, first_pair, pairings};

const LONG_LIST: usize = 4096;

#[derive(Default)]
struct Stretch {
    start: Rank,
    length: u64,
    /// What its ranks go through, counted from its start, and what is then added. There is none
    /// where the first digits do not tell.
    shortcut: Option<(&'static Cascade, Rank)>,
}

impl Op {
    /// Calls back with each item's new rank, unless its pairing is dropped.
    #[inline(always)]
    pub(crate) fn map<T>(self, items: impl Iterator<Item = (u64, T)>, mut put: impl FnMut(u64, T)) {
        if self.kind == Kind::Keep {
            for (rank, item) in items {
                put(rank, item);
            }
        } else if self.ends() <= ALWAYS_TABLED_ENDS || self.is_long_join(items.size_hint().0) {
            let table = self.table();
            let dropped =
                if self.kind == Kind::Contract { pairings(self.ends() - 2) } else { u64::MAX };
            for (rank, item) in items {
                let rank = table[rank as usize].into();
                if rank != dropped {
                    put(rank, item);
                }
            }
        } else if self.ends() <= MAX_TABLED_ENDS {
            let cascade = self.cascade();
            for (rank, item) in items {
                if let Some(rank) = cascade.apply(rank) {
                    put(rank, item);
                }
            }
        } else {
            let mut stretch = Stretch::default();
            for (rank, item) in items {
                if rank.wrapping_sub(stretch.start) >= stretch.length {
                    stretch = self.stretch_of(rank);
                }
                let image = match stretch.shortcut {
                    Some((cascade, base)) => {
                        cascade.apply(rank - stretch.start).map(|it| base + it)
                    }
                    None => self.apply(rank),
                };
                if let Some(rank) = image {
                    put(rank, item);
                }
            }
        }
    }

    /// A join uses the same few ops over and over, so their large tables pay for long lists.
    #[inline(always)]
    fn is_long_join(self, items: usize) -> bool {
        self.ends() <= MAX_TABLED_ENDS
            && self.kind == Kind::Contract
            && self.i == 0
            && items >= LONG_LIST
    }

    fn stretch_of(self, rank: Rank) -> Stretch {
        let (mut op, mut rest, mut base) = (self, rank, 0);
        while op.ends() > MAX_TABLED_ENDS {
            let mate;
            (mate, rest) = first_pair(op.ends(), rest);
            let Some((more, shorter)) = op.beside_first(mate) else {
                let length = pairings(op.ends() - 2);
                return Stretch { start: rank - rest, length, shortcut: None };
            };
            (op, base) = (shorter, base + more);
        }
        let length = pairings(op.ends());
        Stretch { start: rank - rest, length, shortcut: Some((op.cascade(), base)) }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn every_op(ends: u32) -> impl Iterator<Item = Op> {
        let places = (0..ends).flat_map(move |i| (0..ends).map(move |j| (i, j)));
        places.flat_map(move |(i, j)| {
            let kinds = [
                (Kind::Move, true),
                (Kind::Insert, i < j),
                (Kind::Insert, i < j + 2 && j + 2 >= ends),
                (Kind::Contract, i < j),
                (Kind::Mirror, i + j <= ends),
            ];
            let ops = kinds.into_iter().zip([j, j, j + 2, j, j]).filter(|((_, fits), _)| *fits);
            ops.map(move |((kind, _), j)| Op::new(kind, ends, i, j))
        })
    }

    #[test]
    fn a_list_gets_the_ranks_that_its_items_get_alone() {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        for ends in (2..=28).step_by(2) {
            let mut ranks = Vec::new();
            for _ in 0..60 {
                // Ranks on both sides of the end of a stretch, and others anywhere.
                let length = pairings(2 * random.random_range(0..ends / 2));
                let edge = random.random_range(0..pairings(ends) / length) * length;
                ranks.extend([edge.saturating_sub(1), edge, edge + length / 2, edge + length - 1]);
            }
            for op in every_op(ends) {
                let alone: Vec<_> =
                    ranks.iter().filter_map(|&rank| Some((op.apply(rank)?, rank))).collect();
                let mut listed = Vec::new();
                op.map(ranks.iter().map(|&rank| (rank, rank)), |new, old| listed.push((new, old)));
                assert_eq!(listed, alone, "{op:?}");
            }
        }
    }
}
