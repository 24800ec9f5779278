//! The moves of a proof. Those that its contradiction is about stand out, and the rest fade.

use std::collections::{HashMap, HashSet};

use leaper_check::{Refutation, Role};
use leaper_graph::{Move, Vertex, undirected};

use crate::colour::{FAINT, GREY, VERMILION};
use crate::figure::Pen;

/// More moves than this are a tangle, unless their lines are thin.
const FEW: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Faded,
    Forced,
    Lost,
    Fatal,
    Supposed,
}

pub(super) struct Moves {
    pub(super) part: Part,
    pub(super) meaning: &'static str,
    pub(super) moves: Vec<Move>,
}

impl Moves {
    /// Widths and dashes differ as well as colours.
    pub(super) fn pen(&self, usual: Pen) -> Pen {
        match self.part {
            Part::Faded => Pen::new(FAINT, 0.35 * usual.width),
            Part::Forced | Part::Fatal if self.moves.len() <= FEW => usual,
            Part::Forced | Part::Fatal => Pen::new(usual.colour, 0.55 * usual.width),
            Part::Lost => Pen::new(GREY, 0.7 * usual.width),
            Part::Supposed => Pen::new(VERMILION, 2.4 * usual.width),
        }
    }
}

/// From the back of the picture to the front.
pub(super) fn of(proof: &Refutation) -> Vec<Moves> {
    let supposed: HashSet<Move> = proof.supposed_moves().iter().copied().map(undirected).collect();
    let fault = fault(proof);
    let at_fault = |moves: &[Move]| -> Vec<Move> {
        moves.iter().copied().filter(|it| fault.is_some_and(|cell| it.contains(&cell))).collect()
    };
    let (used, mut lost) = (proof.used_moves(), Vec::new());
    let (fatal, meaning) = match (fault, proof.is_loop()) {
        (Some(cell), true) => (chain(used, cell), "forced moves that finish too soon"),
        _ => (at_fault(used), "a move that is forced there"),
    };
    if !proof.is_loop() && fatal.len() <= 2 {
        lost = at_fault(proof.dropped_moves());
    }
    let is_fatal: HashSet<Move> = fatal.iter().copied().map(undirected).collect();
    let is_other =
        |&&pair: &&Move| [&supposed, &is_fatal].iter().all(|it| !it.contains(&undirected(pair)));
    let others = used.iter().filter(is_other).copied().collect();
    let others = match fault {
        Some(_) => (Part::Faded, "other moves that are forced", others),
        None => (Part::Forced, "a move that is forced", others),
    };
    let all = [
        others,
        (Part::Lost, "a move that is ruled out there", lost),
        (Part::Fatal, meaning, fatal),
        (Part::Supposed, "a move that is supposed", proof.supposed_moves().to_vec()),
    ];
    let all = all.into_iter().map(|(part, meaning, moves)| Moves { part, meaning, moves });
    all.filter(|it| !it.moves.is_empty()).collect()
}

/// The cell at which the contradiction arises.
fn fault(proof: &Refutation) -> Option<Vertex> {
    proof.marks().iter().rfind(|mark| mark.role == Role::Fault)?.cells.first().copied()
}

/// The cells that a loop misses, if they are the fewer.
pub(super) fn missed(proof: &Refutation) -> Option<Vec<Vertex>> {
    let chain = chain(proof.used_moves(), fault(proof).filter(|_| proof.is_loop())?);
    let (visited, cells) = (HashSet::<_>::from_iter(chain.concat()), proof.problem().cell_count());
    let others = (0..cells as Vertex).filter(|cell| !visited.contains(cell));
    (2 * visited.len() > cells).then(|| others.collect())
}

/// The moves that hang together with a cell.
fn chain(moves: &[Move], cell: Vertex) -> Vec<Move> {
    let mut neighbours = HashMap::<Vertex, Vec<Vertex>>::new();
    for &[a, b] in moves {
        neighbours.entry(a).or_default().push(b);
        neighbours.entry(b).or_default().push(a);
    }
    let mut waiting = vec![cell];
    while let Some(next) = waiting.pop() {
        waiting.extend(neighbours.remove(&next).unwrap_or_default());
    }
    moves.iter().copied().filter(|it| !neighbours.contains_key(&it[0])).collect()
}
