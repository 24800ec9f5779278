//! Counts by start and by move, and what all tables share.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow::Continue;

use leaper_count::count_by_link;
use leaper_symmetry::{ByStart, Formula};

use super::engines::Engines;
use super::{Count, Counted, Effort};
use crate::{BigUint, Control, Error, Kind, List, Method, Move, Problem, Query, Vertex, room};

/// A count for each of some pairs of cells, each with its lesser cell first unless it has a direction.
pub(super) type Pairs = BTreeMap<Move, BigUint>;

/// A list that is forecast to take longer is refused, unless a time limit allows it.
const MAX_LISTING_SECONDS: f64 = 86_400.0;

impl Count {
    /// For each vertex, the open tours that start there.
    ///
    /// # Errors
    /// If the query is closed, or has a first cell, symmetry, clues or rules; or a count is past a
    /// limit.
    pub fn by_start(&self, control: &Control) -> Result<Counted<Vec<BigUint>>, Error> {
        let (problem, convention) = self.query.without_rules("`by-start`")?;
        ByStart::validate(problem, convention)?;
        Counted::timing(|effort| {
            let Some(engines) = self.engines(control).admit(problem, convention)? else {
                // Even a table of zeros has to fit.
                room::beside_graph(problem, control)?;
                return Ok(vec![BigUint::ZERO; problem.vertex_count() as usize]);
            };
            let table = ByStart::new(problem, convention)?;
            let share = 1.0 / table.circuits().len() as f64;
            let counts = table.circuits().enumerate().map(|(done, circuit)| {
                engines.part(done as f64 * share, share).circuit(&circuit?, effort)
            });
            let counts = table.evaluate(&counts.collect::<Result<Vec<_>, _>>()?)?;
            Ok(counts.into_iter().map(|count| self.reduced(count)).collect())
        })
    }

    /// For each move, even one that is avoided, the tours that use it.
    ///
    /// # Errors
    /// For classes, and as [`Count::run`].
    pub fn by_move(&self, control: &Control) -> Result<Counted<BTreeMap<Move, BigUint>>, Error> {
        self.refuse_classes("`by-move`")?;
        let problem = &self.query.problem;
        self.pairs(control, |engines, effort| {
            let moves = problem.unconditioned().moves(&room::beside_graph(problem, control)?)?;
            let mut table: Pairs = moves.into_iter().map(|pair| (pair, BigUint::ZERO)).collect();
            let Some(engines) = engines else { return Ok(table) };
            let Some(formula) = self.formula_to_sweep(&engines, true)? else {
                let closes = problem.kind() == Kind::Closed;
                table.extend(self.tally(&engines, effort, |tour, moves| {
                    let next = tour[1..].iter().chain(tour.first().filter(|_| closes));
                    moves.extend(
                        tour.iter().zip(next).map(|(&from, &to)| problem.spelled([from, to])),
                    );
                })?);
                return Ok(table);
            };
            for term in formula.terms() {
                let uses = count_by_link(term.quotient().circuit(), &engines.options())?;
                effort.swept = true;
                for (link, count) in (0..).zip(uses) {
                    for pair in term
                        .quotient()
                        .moves(link)
                        .iter()
                        .filter_map(|&it| problem.move_of_link(it))
                    {
                        table
                            .entry(pair)
                            .and_modify(|sum| *sum += &count * term.coefficient().unsigned_abs());
                    }
                }
            }
            Ok(table)
        })
    }

    /// `make` gets no engines if there is plainly no tour.
    pub(super) fn pairs(
        &self,
        control: &Control,
        make: impl FnOnce(Option<Engines>, &mut Effort) -> Result<Pairs, Error>,
    ) -> Result<Counted<Pairs>, Error> {
        Counted::timing(|effort| {
            let table = make(self.admit(control, effort)?, effort)?;
            Ok(table.into_iter().map(|(pair, count)| (pair, self.reduced(count))).collect())
        })
    }

    pub(super) fn refuse_classes(&self, option: &str) -> Result<(), Error> {
        if !self.query.convention.classes {
            return Ok(());
        }
        Err(Error::invalid(format_args!(
            "{option} with `classes` has no single meaning: the tours of a class differ in that"
        )))
    }

    /// The engines for a table, or `None` if there is plainly no tour.
    pub(super) fn admit(
        &self,
        control: &Control,
        effort: &mut Effort,
    ) -> Result<Option<Engines>, Error> {
        let Query { problem, convention, .. } = &self.query;
        self.query.refuse_written_ends()?;
        convention.validate(problem)?;
        (effort.obstacle, effort.route) = (problem.clash(), self.route);
        let method = if self.may_sweep() { self.method } else { Method::Search };
        let screen = Engines { method, ..self.engines(control) }.admit(problem, convention)?;
        Ok(screen.map(|engines| Engines { method: self.method, ..engines }))
    }

    pub(super) fn may_sweep(&self) -> bool {
        self.method != Method::Search && !self.query.needs_numbering()
    }

    /// The formula, unless the tours must be listed. With `needs_plain_sum` it subtracts and
    /// divides nothing.
    pub(super) fn formula_to_sweep(
        &self,
        engines: &Engines,
        needs_plain_sum: bool,
    ) -> Result<Option<Formula>, Error> {
        let Query { problem, convention, .. } = &self.query;
        if self.may_sweep() && !(needs_plain_sum && (convention.exactly || convention.classes)) {
            let formula = Formula::within(problem, convention, &engines.control)?;
            if !formula.terms().iter().any(|term| term.quotient().needs_filter()) {
                return Ok(Some(formula));
            }
        }
        self.refuse_frontier().map(|()| None)
    }

    pub(super) fn refuse_frontier(&self) -> Result<(), Error> {
        match (self.method, self.route) {
            (Method::Frontier, _) => {
                Err(Error::invalid("`method frontier` cannot give this: it takes a search"))
            }
            (_, 1..) => Err(Error::invalid("this takes a search that has no other `route`")),
            _ => Ok(()),
        }
    }

    /// Lists the tours, and hands `read` what `note` makes of them, in order.
    pub(super) fn list<T: Send>(
        &self,
        engines: &Engines,
        effort: &mut Effort,
        note: impl Fn(&[Vertex], &mut Vec<T>) + Sync,
        mut read: impl FnMut(&[T]) + Send,
    ) -> Result<(), Error> {
        let control = &engines.control;
        let seconds = self.listing_forecast(control)?.seconds;
        if seconds
            > control.time_left().map_or(0.0, |left| left.as_secs_f64()).max(MAX_LISTING_SECONDS)
        {
            return Err(Error::too_large(format_args!(
                "out of reach: this visits every tour, which is forecast to take {}",
                crate::time_in_words(seconds)
            )));
        }
        let listed = List::new(&self.query).stream(control, note, |items| {
            read(items);
            Continue(())
        })?;
        (effort.sifted, effort.nodes) = (true, listed.search_nodes);
        Ok(())
    }

    /// How often `note` gives each key, over all tours.
    pub(super) fn tally<K: Copy + Ord + Send>(
        &self,
        engines: &Engines,
        effort: &mut Effort,
        note: impl Fn(&[Vertex], &mut Vec<K>) + Sync,
    ) -> Result<BTreeMap<K, BigUint>, Error> {
        let mut counts = BTreeMap::<K, u64>::new();
        self.list(engines, effort, note, |keys| {
            keys.iter().for_each(|&key| *counts.entry(key).or_default() += 1)
        })?;
        Ok(counts.into_iter().map(|(key, count)| (key, count.into())).collect())
    }
}

/// The permutations of the cells that keep a problem's conditions, each once.
pub(super) fn symmetries(problem: &Problem) -> Vec<Vec<Vertex>> {
    // Symmetry only saves work here, so a group too large to build is done without.
    let group = problem.group().unwrap_or_default().into_iter();
    let keepers = group.filter(|&symmetry| problem.keeps_conditions(symmetry));
    let images = keepers.filter_map(|symmetry| symmetry.permutation(problem.board()?));
    let identity = (0..problem.vertex_count() as Vertex).collect();
    Vec::from_iter(images.chain([identity]).collect::<BTreeSet<_>>())
}
