//! The general search for magic tours and tours with clues, by constraint propagation.
//!
//! Each cell has a *domain*: the places in the tour that it may still take. Three rules shrink
//! the domains until nothing changes. Each place goes to one cell. A cell's place needs the one
//! before it at one neighbour and the one after it at another. Each line can still reach its sum.
//! The search then hands out the lowest or the highest place that is left, since those move the
//! sums furthest from the mean. With clues it takes the place or the cell that has fewest choices.
//!
//! With conditions there is a fourth rule. A move that is used, or is one of the last two that a
//! cell has, is *needed*: it puts its two cells side by side, and two of them at a cell are its all.

use std::ops::ControlFlow::{self, Continue};

use leaper_graph::Vertex;

use super::Line;
use super::numbers::Numbers;
use crate::numbered::effort::{Effort, Visit};
use crate::numbered::forecast::Probe;
use crate::numbered::lengths::walk::Root;
use crate::numbered::task::Task;

pub(crate) const MAX_CELLS: usize = 1024;
/// In steering, a line that is off by the whole range of places weighs as much as this many exits.
const TILT_WEIGHT: isize = 8;

/// The conditions of one search. They may be stricter than the task's.
pub(crate) struct Conditions<'a> {
    pub(crate) task: &'a Task,
    pub(crate) lines: &'a [Line],
    /// Whether the move from one cell to another may lead from this place to the next.
    pub(crate) allows: &'a dyn Fn([Vertex; 2], usize) -> bool,
    /// The cells that may come first.
    pub(crate) starts: &'a [Vertex],
    /// A cell whose place is fixed.
    pub(crate) root: Option<Root>,
    /// Whether cells are tried in an order that keeps the lines balanced.
    pub(crate) steers: bool,
}

impl Conditions<'_> {
    /// Visits every tour that meets the conditions. Breaks if it stops before the end.
    pub(crate) fn search(&self, effort: &mut Effort, visit: Visit) -> ControlFlow<()> {
        match self.task.cells() {
            0..=64 => Solver::<1>::run(self, effort, visit),
            65..=128 => Solver::<2>::run(self, effort, visit),
            129..=256 => Solver::<4>::run(self, effort, visit),
            _ => Solver::<{ MAX_CELLS / 64 }>::run(self, effort, visit),
        }
    }
}

/// Splits the search from some clues: by the cell at a place that is beside a clue and has none.
pub(crate) fn roots(task: &Task) -> Vec<Root> {
    let clues = || task.problem.clues().iter().map(|&(number, cell)| (cell, number as usize - 1));
    let is_free = |&place: &usize| place < task.cells() && clues().all(|clue| clue.1 != place);
    let beside = |(cell, place): Root| {
        let place = [place + 1, place.wrapping_sub(1)].into_iter().find(is_free)?;
        Some(task.graph.neighbours(cell).iter().map(|&next| (next, place)).collect())
    };
    clues().find_map(beside).unwrap_or_else(|| clues().take(1).collect())
}

/// A move to a neighbour, with the places from which it may leave and at which it may arrive.
struct Arc<const W: usize> {
    to: usize,
    leaving: Numbers<W>,
    arriving: Numbers<W>,
}

struct Solver<const W: usize> {
    count: usize,
    steers: bool,
    arcs: Vec<Vec<Arc<W>>>,
    /// The cells of each line, and the sum of their places.
    lines: Vec<(Vec<usize>, usize)>,
    /// The places that need no move before them, and none after.
    free_ends: [Numbers<W>; 2],
    /// Scratch: each domain moved one place on, and one place back.
    shifted: Vec<[Numbers<W>; 2]>,
    has_clues: bool,
    /// For each cell, the neighbours to which it has a used move; empty with no conditions.
    used: Vec<Vec<usize>>,
    /// Scratch: the same for the needed moves.
    needed: Vec<Vec<usize>>,
}

impl<const W: usize> Solver<W> {
    fn run(conditions: &Conditions, effort: &mut Effort, visit: Visit) -> ControlFlow<()> {
        let (task, count) = (conditions.task, conditions.task.cells());
        let Some(mut solver) = Self::new(conditions) else { return Continue(()) };
        let domain = |cell| {
            let may_start = conditions.starts.contains(&cell);
            let may_end = task.last.is_none_or(|last| last == cell);
            (0..count).filter(|&at| (at > 0 || may_start) && (at < count - 1 || may_end)).collect()
        };
        let mut domains: Vec<Numbers<W>> = task.graph.vertices().map(domain).collect();
        let clues = task.problem.clues().iter().map(|&(number, cell)| (cell, number as usize - 1));
        for (cell, place) in clues.chain(conditions.root) {
            domains[cell as usize] = domains[cell as usize] & Numbers::only(place);
        }
        solver.descend(domains, 0, effort, visit)
    }

    fn new(conditions: &Conditions) -> Option<Self> {
        let (task, count) = (conditions.task, conditions.task.cells());
        let moves = count - usize::from(!task.is_closed());
        let leaving = |from, to| -> Numbers<W> {
            let fits = |&place: &usize| {
                task.cord.as_ref().is_none_or(|cord| cord.moves_at(place).has_edge(from, to))
                    && (conditions.allows)([from, to], place)
            };
            (0..moves).filter(fits).collect()
        };
        let arc = |from, to| {
            let arriving = leaving(to, from).successors(count);
            Arc { to: to as usize, leaving: leaving(from, to), arriving }
        };
        let arcs_at = |from| task.graph.neighbours(from).iter().map(|&to| arc(from, to)).collect();
        let line = |line: &Line| {
            let cells = line.cells.iter().map(|&cell| cell as usize).collect();
            Some((cells, line.sum_of_places(count)?))
        };
        let free_end = |place| if task.is_closed() { Numbers::NONE } else { Numbers::only(place) };
        let mut used = vec![Vec::new(); if task.problem.has_conditions() { count } else { 0 }];
        for [a, b] in task.problem.used().iter().map(|ends| ends.map(|end| end as usize)) {
            used[a].push(b);
            used[b].push(a);
        }
        Some(Self {
            has_clues: task.problem.has_clues(),
            needed: used.clone(),
            used,
            count,
            steers: conditions.steers,
            arcs: task.graph.vertices().map(arcs_at).collect(),
            lines: conditions.lines.iter().map(line).collect::<Option<_>>()?,
            free_ends: [0, count - 1].map(free_end),
            shifted: vec![[Numbers::NONE; 2]; count],
        })
    }

    fn descend(
        &mut self,
        mut domains: Vec<Numbers<W>>,
        depth: usize,
        effort: &mut Effort,
        visit: Visit,
    ) -> ControlFlow<()> {
        effort.spend(4 * self.count)?;
        let Some(settled) = self.propagate(&mut domains) else { return Continue(()) };
        let left = Numbers::below(self.count) & !settled;
        if left.is_empty() {
            let mut tour = vec![0; self.count];
            domains.iter().zip(0..).for_each(|(domain, cell)| tour[domain.least()] = cell);
            effort.probe.iter_mut().for_each(Probe::meet_tour);
            return visit(&tour);
        }
        let mut choices = self.choices(&domains, left);
        effort.shuffle(&mut choices);
        if self.steers {
            let noise = |effort: &mut Effort| (effort.lot() as usize % self.count) as isize;
            choices.sort_by_cached_key(|&(cell, place)| {
                self.cost(&domains, cell, place) + noise(effort)
            });
        }
        choices.into_iter().try_for_each(|(cell, place)| {
            if !effort.enters(depth + 1) {
                return Continue(());
            }
            let mut narrowed = domains.clone();
            narrowed[cell] = Numbers::only(place);
            self.descend(narrowed, depth + 1, effort, visit)
        })
    }

    /// Cells with places, of which every tour has just one pair.
    fn choices(&self, domains: &[Numbers<W>], left: Numbers<W>) -> Vec<(usize, usize)> {
        let cells_for = |place| {
            (0..self.count).filter(move |&cell| domains[cell].has(place)).map(move |it| (it, place))
        };
        if !self.has_clues {
            let (low, high) = (left.least(), left.greatest());
            return cells_for(if low + high < self.count { low } else { high }).collect();
        }
        let settled = Numbers::below(self.count) & !left;
        let beside = (settled.successors(self.count) | settled.predecessors(self.count)) & left;
        let places = beside.iter().map(|place| (cells_for(place).count(), place));
        let (ways, place) = places.min().unwrap_or((usize::MAX, left.least()));
        let cells = domains.iter().map(|domain| domain.len()).zip(0..).filter(|it| it.0 > 1);
        match cells.min().filter(|&(fewest, _)| fewest < ways) {
            Some((_, cell)) => domains[cell].iter().map(|place| (cell, place)).collect(),
            None => cells_for(place).collect(),
        }
    }

    /// Low for a cell with few exits, as in Warnsdorff's rule, and for one whose lines so far tilt
    /// away from this place.
    fn cost(&self, domains: &[Numbers<W>], cell: usize, place: usize) -> isize {
        let span = self.count as isize - 1;
        let offset = |place: usize| 2 * place as isize - span;
        let exits = self.arcs[cell].iter().filter(|arc| !domains[arc.to].is_single()).count();
        let lines = self.lines.iter().filter(|(cells, _)| cells.contains(&cell));
        let mates = lines.flat_map(|(cells, _)| cells).map(|&mate| domains[mate]);
        let tilt: isize = mates.filter(|it| it.is_single()).map(|it| offset(it.least())).sum();
        2 * span * exits as isize + TILT_WEIGHT * tilt * offset(place).signum()
    }

    /// The places that have their cell, or `None` at a contradiction.
    fn propagate(&mut self, domains: &mut [Numbers<W>]) -> Option<Numbers<W>> {
        self.needed.clone_from(&self.used);
        loop {
            let mut changed = false;
            let settled = self.keep_distinct(domains, &mut changed)?;
            self.keep_sums(domains, &mut changed)?;
            self.keep_moves(domains, &mut changed)?;
            if !changed && !self.needed.is_empty() {
                self.keep_needed(domains, &mut changed)?;
            }
            if !changed {
                return Some(settled);
            }
        }
    }

    fn keep_distinct(&self, domains: &mut [Numbers<W>], changed: &mut bool) -> Option<Numbers<W>> {
        let [mut once, mut twice, mut settled] = [Numbers::NONE; 3];
        for &domain in &*domains {
            twice = twice | once & domain;
            once = once | domain;
            if domain.is_single() {
                (settled & domain).is_empty().then_some(())?;
                settled = settled | domain;
            }
        }
        (once == Numbers::below(self.count)).then_some(())?;
        for domain in domains.iter_mut().filter(|domain| !domain.is_single()) {
            let nowhere_else = *domain & !twice;
            (nowhere_else.is_empty() || nowhere_else.is_single()).then_some(())?;
            narrow(domain, if nowhere_else.is_empty() { !settled } else { nowhere_else }, changed)?;
        }
        Some(settled)
    }

    fn keep_moves(&mut self, domains: &mut [Numbers<W>], changed: &mut bool) -> Option<()> {
        let count = self.count;
        let shift = |domain: Numbers<W>| [domain.successors(count), domain.predecessors(count)];
        self.shifted.iter_mut().zip(&*domains).for_each(|(to, &domain)| *to = shift(domain));
        for (cell, domain) in domains.iter_mut().enumerate() {
            let [mut entered, mut left] = self.free_ends;
            let mut both = entered & left;
            for arc in &self.arcs[cell] {
                let [after, before] = self.shifted[arc.to];
                let (entering, leaving) = (after & arc.arriving, before & arc.leaving);
                both = both | entering & left | leaving & entered;
                (entered, left) = (entered | entering, left | leaving);
            }
            narrow(domain, both, changed)?;
            self.shifted[cell] = shift(*domain);
        }
        Some(())
    }

    fn keep_needed(&mut self, domains: &mut [Numbers<W>], changed: &mut bool) -> Option<()> {
        let (shifted, needed) = (&self.shifted, &mut self.needed);
        for (cell, domain) in domains.iter_mut().enumerate() {
            let [mut entered, mut left] = self.free_ends;
            let may_end = !(*domain & (entered | left)).is_empty();
            let (mut both, mut moves, mut last_two) = (entered & left, 0, [0; 2]);
            for arc in &self.arcs[cell] {
                let is_needed = needed[cell].contains(&arc.to);
                if is_needed || needed[cell].len().max(needed[arc.to].len()) < 2 {
                    let [after, before] = shifted[arc.to];
                    let (entering, leaving) = (after & arc.arriving, before & arc.leaving);
                    both = both | entering & left | leaving & entered;
                    (entered, left) = (entered | entering, left | leaving);
                    if is_needed {
                        narrow(domain, entering | leaving, changed)?;
                    }
                    if !(*domain & (entering | leaving)).is_empty() {
                        (moves, last_two) = (moves + 1, [arc.to, last_two[0]]);
                    }
                }
            }
            narrow(domain, both, changed)?;
            for other in last_two.into_iter().filter(|_| moves == 2 && !may_end) {
                if !needed[cell].contains(&other) {
                    needed[cell].push(other);
                    needed[other].push(cell);
                    *changed = true;
                }
            }
            (needed[cell].len() <= 2).then_some(())?;
        }
        Some(())
    }

    fn keep_sums(&self, domains: &mut [Numbers<W>], changed: &mut bool) -> Option<()> {
        for (cells, sum) in &self.lines {
            let (mut least, mut most) = (0, 0);
            let (mut unsettled, mut pair) = (0, [0; 2]);
            for &cell in cells {
                let (low, high) = (domains[cell].least(), domains[cell].greatest());
                (least, most) = (least + low, most + high);
                if low != high {
                    (unsettled, pair) = (unsettled + 1, [cell, pair[0]]);
                }
            }
            let (room_up, room_down) = (sum.checked_sub(least)?, most.checked_sub(*sum)?);
            if let (2, [a, b]) = (unsettled, pair) {
                let rest = room_up + domains[a].least() + domains[b].least();
                for (one, other) in [(a, b), (b, a)] {
                    let fitting = domains[other].complements(rest);
                    narrow(&mut domains[one], fitting, changed)?;
                }
            } else if unsettled > 0 && room_up.min(room_down) < self.count {
                for &cell in cells {
                    let domain = &mut domains[cell];
                    let too_low = Numbers::below(domain.greatest().saturating_sub(room_down));
                    let fitting = Numbers::below(domain.least() + room_up + 1) & !too_low;
                    narrow(domain, fitting, changed)?;
                }
            }
        }
        Some(())
    }
}

/// `None` if nothing is left.
fn narrow<const W: usize>(
    domain: &mut Numbers<W>,
    to: Numbers<W>,
    changed: &mut bool,
) -> Option<()> {
    let narrowed = *domain & to;
    *changed |= narrowed != *domain;
    *domain = narrowed;
    (!narrowed.is_empty()).then_some(())
}
