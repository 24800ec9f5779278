//! What a problem asks of its tours beyond their ends: moves to use, moves to avoid, and clues.

use std::collections::{BTreeSet, HashSet};

use crate::error::{Error, invalid};
use crate::graph::{Move, Vertex, undirected};
use crate::problem::{Kind, Problem};
use crate::symmetry::Symmetry;
use crate::text::quoted;

/// A longer list of moves is counted, and not spelt out.
const MAX_NAMED: usize = 8;

/// A number from 1, and the cell that has it.
pub type Clue = (u64, Vertex);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Conditions {
    pub(crate) used: BTreeSet<Move>,
    pub(crate) avoided: BTreeSet<Move>,
    /// If there are any, they hold the problem's ends too.
    pub(crate) clues: BTreeSet<Clue>,
}

/// Turns a tour round or not, and writes a closed one from where the first clue fits. Returns
/// whether all clues fit then.
pub fn fit_clues(clues: &BTreeSet<Clue>, kind: Kind, backwards: bool, tour: &mut [Vertex]) -> bool {
    let Some(&(first_number, first_cell)) = clues.first() else { return true };
    if backwards {
        tour.reverse();
    }
    if kind == Kind::Closed {
        let (place, length) = (tour.iter().take_while(|&&it| it != first_cell).count(), tour.len());
        tour.rotate_left((place + length - (first_number - 1) as usize % length) % length);
    }
    clues.iter().all(|&clue| has(tour, clue))
}

fn has(tour: &[Vertex], (number, cell): Clue) -> bool {
    usize::try_from(number - 1).is_ok_and(|place| tour.get(place) == Some(&cell))
}

impl Problem {
    /// Asks only for tours that also make these moves: arcs as they lead, others either way.
    ///
    /// # Errors
    /// If a pair is no move.
    pub fn using(mut self, moves: impl IntoIterator<Item = Move>) -> Result<Self, Error> {
        let moves = self.checked_moves(moves)?;
        self.conditions.used.extend(moves);
        Ok(self)
    }

    /// Asks only for tours that make none of these moves.
    ///
    /// # Errors
    /// If a pair is no move.
    pub fn avoiding(mut self, moves: impl IntoIterator<Item = Move>) -> Result<Self, Error> {
        let moves = self.checked_moves(moves)?;
        self.conditions.avoided.extend(moves);
        Ok(self)
    }

    /// Asks for the numberings of tours, from 1, in which these cells have these numbers. Given
    /// ends become clues too: the first number and the last.
    ///
    /// # Errors
    /// If a number is 0, or a cell is no vertex.
    pub fn with_clues(mut self, clues: impl IntoIterator<Item = Clue>) -> Result<Self, Error> {
        for (number, cell) in clues {
            if number == 0 || u64::from(cell) >= self.vertex_count() {
                return Err(invalid!("a clue needs a cell, and a number from 1"));
            }
            if self.is_directed() {
                return Err(invalid!("a digraph takes no clues"));
            }
            self.conditions.clues.insert((number, cell));
        }
        if self.has_clues() {
            let ends = [(1, self.from.take()), (self.vertex_count(), self.to.take())];
            let ends = ends.into_iter().filter_map(|(number, end)| Some((number, end?)));
            self.conditions.clues.extend(ends);
        }
        Ok(self)
    }

    /// The moves that a tour must make, each with its lesser end first.
    #[must_use]
    pub fn used(&self) -> &BTreeSet<Move> {
        &self.conditions.used
    }

    /// The moves that a tour may not make. The problem's graph lacks them.
    #[must_use]
    pub fn avoided(&self) -> &BTreeSet<Move> {
        &self.conditions.avoided
    }

    /// The clues, in order of their numbers.
    #[must_use]
    pub fn clues(&self) -> &BTreeSet<Clue> {
        &self.conditions.clues
    }

    /// Whether it is about numberings, of which a reversal is another.
    #[must_use]
    pub fn has_clues(&self) -> bool {
        !self.clues().is_empty()
    }

    /// Whether it has a move to use or avoid, or a clue.
    #[must_use]
    pub fn has_conditions(&self) -> bool {
        self.conditions != Conditions::default()
    }

    /// The same place, kind and ends, with no conditions.
    #[must_use]
    pub fn unconditioned(&self) -> Self {
        Self { conditions: Conditions::default(), ..self.clone() }
    }

    /// The same with its other conditions, but no clues.
    #[must_use]
    pub fn without_clues(&self) -> Self {
        let conditions = Conditions { clues: BTreeSet::new(), ..self.conditions.clone() };
        Self { conditions, ..self.clone() }
    }

    /// The open problem whose tours are the closed ones that return from `to` to `from`.
    ///
    /// # Errors
    /// If the two are not a move apart.
    pub fn cut_at(&self, from: Vertex, to: Vertex) -> Result<Self, Error> {
        let closing = self.spelled([to, from]);
        if self.checked_moves([closing]).is_err() {
            let [from, to] = [from, to].map(|cell| self.vertex_name(cell));
            return Err(invalid!(
                "a closed tour cannot be written from {from} to {to}, which are not a move apart; \
                 for paths add `open`"
            ));
        }
        let mut open = self.with_kind(Kind::Open).with_ends(Some(from), Some(to))?;
        // If the move is avoided, to require it as well leaves no tour.
        match self.avoided().contains(&closing) {
            true => open.conditions.used.insert(closing),
            false => open.conditions.used.remove(&closing),
        };
        Ok(open)
    }

    /// Why the conditions leave no tour, if they contradict each other at sight.
    #[must_use]
    pub fn clash(&self) -> Option<String> {
        let name = |cell| self.vertex_name(cell);
        if let Some(&both) = self.used().intersection(self.avoided()).next() {
            return Some(format!("the move {} is both used and avoided", self.move_name(both)));
        }
        let (mut numbered, mut previous) = (HashSet::new(), 0);
        for &(number, cell) in self.clues() {
            if number > self.vertex_count() {
                return Some(format!("the clue {number} is more than there are cells"));
            } else if std::mem::replace(&mut previous, number) == number {
                return Some(format!("two cells have the number {number}"));
            } else if !numbered.insert(cell) {
                return Some(format!("{} has two numbers", name(cell)));
            }
        }
        let is_move = self.has_clues().then(|| self.move_test().ok())??;
        let is_barred = |&pair: &Move| !is_move(pair) || self.avoided().contains(&pair);
        let [a, b] = self.moves_of_clues().find(is_barred)?.map(name);
        Some(format!("{a} and {b} have consecutive numbers, but no move joins them"))
    }

    /// The pairs of cells whose clues are consecutive.
    fn moves_of_clues(&self) -> impl Iterator<Item = Move> {
        let (clues, cells) = (self.clues(), self.vertex_count());
        let closing = clues.first().filter(|_| self.kind() == Kind::Closed && clues.len() > 1);
        let pairs = clues.iter().zip(clues.iter().skip(1).chain(closing));
        let pairs = pairs.filter(move |(before, after)| before.0 % cells + 1 == after.0);
        pairs.map(|(before, after)| undirected([before.1, after.1]))
    }

    /// The problem with moves and ends in place of its clues, as far as those tell any. It has
    /// every tour that has a numbering. There must be no [clash](Self::clash).
    #[must_use]
    pub fn implied(&self) -> Self {
        let mut implied = self.clone();
        implied.conditions.clues.clear();
        implied.conditions.used.extend(self.moves_of_clues());
        if self.has_clues() && self.kind() == Kind::Open {
            let cell = |number| self.clues().iter().find(|it| it.0 == number).map(|it| it.1);
            (implied.from, implied.to) = (cell(1), cell(self.vertex_count()));
        }
        implied
    }

    /// Whether every tour of [`Self::implied`] has a numbering. That is so if the clues are one
    /// run of consecutive numbers in a closed tour, or runs from the ends of an open one.
    #[must_use]
    pub fn clues_are_implied(&self) -> bool {
        let runs = self.clues().len() - self.moves_of_clues().count();
        let has = |number| usize::from(self.clues().iter().any(|clue| clue.0 == number));
        runs <= if self.kind() == Kind::Closed { 1 } else { has(1) + has(self.vertex_count()) }
    }

    /// Whether a tour of the place, written so, meets the conditions.
    #[must_use]
    pub fn admits(&self, tour: &[Vertex]) -> bool {
        let closing = tour.first().filter(|_| self.kind() == Kind::Closed);
        let moves = tour.iter().zip(tour.iter().skip(1).chain(closing));
        let mut moves = moves.map(|(&from, &to)| self.spelled([from, to]));
        self.clues().iter().all(|&clue| has(tour, clue))
            && moves.clone().filter(|it| self.used().contains(it)).count() == self.used().len()
            && !moves.any(|it| self.avoided().contains(&it))
    }

    /// Writes a tour from where, and in the direction in which, it fits the clues, if it can be.
    pub fn renumber(&self, tour: &mut [Vertex]) -> bool {
        [false, true]
            .into_iter()
            .any(|backwards| fit_clues(self.clues(), self.kind(), backwards, tour))
    }

    /// Whether a symmetry of the board maps each kind of condition to itself.
    #[must_use]
    pub fn keeps_conditions(&self, symmetry: Symmetry) -> bool {
        let Some(board) = self.board() else { return true };
        let image = |vertex| symmetry.vertex_image(board, vertex);
        let keeps = |moves: &BTreeSet<Move>| {
            let is_there = |(a, b)| moves.contains(&undirected([a, b]));
            moves.iter().all(|&[a, b]| image(a).zip(image(b)).is_some_and(is_there))
        };
        keeps(self.used())
            && keeps(self.avoided())
            && self.clues().iter().all(|&(_, cell)| image(cell) == Some(cell))
    }

    /// The conditions as a clause, such as ` that uses a1-b3 and has 2 clues`; empty if there are
    /// none.
    #[must_use]
    pub fn conditions_in_words(&self) -> String {
        let moves = |verb: &str, moves: &BTreeSet<Move>| match moves.len() {
            0 => None,
            1..=MAX_NAMED => {
                let names: Vec<_> = moves.iter().map(|&it| self.move_name(it)).collect();
                Some(format!("{verb} {}", names.join(",")))
            }
            many => Some(format!("{verb} {many} given moves")),
        };
        let clues = self.clues().first().map(|&(number, cell)| match self.clues().len() {
            1 => format!("has {number} at {}", self.vertex_name(cell)),
            many => format!("fits {many} clues"),
        });
        let clauses = [moves("uses", self.used()), moves("avoids", self.avoided()), clues];
        let clauses: Vec<_> = clauses.into_iter().flatten().collect();
        if clauses.is_empty() { String::new() } else { format!(" that {}", clauses.join(" and ")) }
    }

    /// The pairs, each with its lesser end first, if all are moves of the place. Conditions play
    /// no part.
    ///
    /// # Errors
    /// Names the first that is not.
    pub fn checked_moves(&self, pairs: impl IntoIterator<Item = Move>) -> Result<Vec<Move>, Error> {
        let pairs: Vec<Move> = pairs.into_iter().collect();
        if let Some(last) = pairs.iter().flatten().max() {
            if u64::from(*last) >= self.vertex_count() {
                return Err(invalid!("there is no vertex {last}"));
            }
            let is_move = self.move_test()?;
            if let Some(&pair) = pairs.iter().find(|&&pair| !is_move(pair)) {
                return Err(invalid!("{} is no move of the {self}", quoted(&self.move_name(pair))));
            }
        }
        Ok(pairs.into_iter().map(|pair| self.spelled(pair)).collect())
    }
}
