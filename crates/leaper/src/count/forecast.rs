//! What a count will cost, told without counting.

use leaper_count::Plan;
use leaper_estimate::Estimator;
use leaper_graph::Circuit;
use leaper_symmetry::{ByStart, Formula};

use super::engines::Engines;
use super::{Count, Effort};
use crate::{Control, Convention, Error, Extreme, Method, Problem, Query, Statistic, room};

/// The search takes this long for each cell of each tour that it meets.
const SEARCH_SECONDS_PER_CELL: f64 = 4e-9;
/// The time of a list against that of a search.
const LISTING: f64 = 3.0;
/// The time and the memory of each kind of table against those of a count, on the chessboard.
pub(super) const BOTH_WAYS: [f64; 2] = [9.0, 14.0];
const HEAVIEST: [f64; 2] = [12.0, 17.0];
const SPECTRUM: [f64; 2] = [75.0, 70.0];

/// What a [`Count`] can give in place of one number.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Table {
    /// [`Count::by_start`].
    ByStart,
    /// [`Count::by_move`].
    ByMove,
    /// [`Count::by_ends`].
    ByEnds,
    /// [`Count::by`].
    By(Statistic),
    /// [`Count::extreme`].
    Extreme(Extreme, Statistic),
}

/// The predicted cost of a count. It is fitted to the knight, and rougher for all else.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The time, with the control's threads.
    pub seconds: f64,
    /// The most memory at once, in bytes. It may be above the control's cap.
    pub memory: f64,
}

impl Forecast {
    /// The cost of one count after another.
    pub(super) fn then(self, next: Self) -> Self {
        Self { seconds: self.seconds + next.seconds, memory: self.memory.max(next.memory) }
    }

    pub(super) fn times(self, [time, memory]: [f64; 2]) -> Self {
        Self { seconds: time * self.seconds, memory: memory * self.memory }
    }
}

impl Count {
    /// Predicts the cost of [`Count::run`].
    ///
    /// # Errors
    /// If the query has no single meaning, or is too large even to plan.
    pub fn forecast(&self, control: &Control) -> Result<Forecast, Error> {
        let (query, engines) = (&self.query, self.engines(control));
        query.refuse_written_ends()?;
        if let Some((strip, length)) = engines.long_strip(query, self.modulus.is_none())? {
            let forecast = strip.forecast(length, self.modulus.is_none());
            return Ok(Forecast { seconds: forecast.seconds, memory: forecast.memory });
        }
        let Some(puzzle) = query.puzzle(control)? else {
            return engines.forecast(&query.problem, &query.convention);
        };
        if let Some((problem, convention)) = puzzle.without_rules() {
            engines.forecast(problem, convention)
        } else if puzzle.obstacle().is_some() {
            Ok(Forecast::default())
        } else if let Some((circuit, _)) = puzzle.circuit() {
            engines.add(Forecast::default(), &circuit, false)
        } else {
            engines.allow_own_search()?;
            let forecast = puzzle.forecast(control)?;
            Ok(Forecast { seconds: forecast.seconds, memory: forecast.bytes })
        }
    }

    /// Predicts the cost of a table.
    ///
    /// # Errors
    /// As [`Count::forecast`], and for an extreme that takes branch and bound, whose cost is unknown.
    pub fn forecast_table(&self, table: &Table, control: &Control) -> Result<Forecast, Error> {
        let (Query { problem, convention, .. }, effort) = (&self.query, &mut Effort::default());
        let engines = self.engines(control).beside_graph(problem)?;
        let add = |sum, circuit: Result<Circuit, _>| engines.add(sum, &circuit?, false);
        let (swept, factors) = match table {
            Table::ByStart => {
                self.query.without_rules("`by-start`")?;
                return ByStart::new(problem, convention)?
                    .circuits()
                    .try_fold(Forecast::default(), add);
            }
            Table::ByMove => {
                self.refuse_classes("`by-move`")?;
                let formula = self.formula_to_sweep(&engines, true)?;
                (formula.map(|_| self.forecast(control)), BOTH_WAYS)
            }
            Table::ByEnds => return self.forecast_by_ends(&engines),
            Table::By(statistic) | Table::Extreme(_, statistic) => {
                let Some(survey) = self.survey(statistic, control, effort)? else {
                    return Ok(Forecast::default());
                };
                let is_extreme = matches!(table, Table::Extreme(..));
                if is_extreme && survey.formula.is_none() && survey.may_bound() {
                    return Err(Error::Undecided(
                        "this takes branch and bound, which has no forecast".into(),
                    ));
                }
                (
                    survey.formula.map(|_| self.forecast(control)),
                    if is_extreme { HEAVIEST } else { SPECTRUM },
                )
            }
        };
        let Some(count) = swept.transpose()? else { return self.listing_forecast(control) };
        Ok(count.times(factors))
    }

    /// A list cannot skip the images of a tour, and has more to do for each.
    pub(super) fn listing_forecast(&self, control: &Control) -> Result<Forecast, Error> {
        let route = u32::from(!self.query.needs_numbering());
        let count = self.clone().method(Method::Search).route(route).forecast(control)?;
        Ok(Forecast { seconds: LISTING * count.seconds, ..count })
    }
}

impl Engines {
    fn forecast(&self, problem: &Problem, convention: &Convention) -> Result<Forecast, Error> {
        convention.validate(problem)?;
        let Some(engines) = self.screen(problem)? else { return Ok(Forecast::default()) };
        if let Some((short, times)) =
            self.short_piece(problem).filter(|_| !convention.uses_symmetry())
        {
            let (piece, times) = (self.forecast(&short, convention)?, f64::from(times));
            return Ok(Forecast {
                seconds: piece.seconds * times * times,
                memory: piece.memory * times,
            });
        }
        let formula = Formula::within(problem, convention, &engines.control)?;
        let mut quotients = formula.terms().iter().map(|term| term.quotient());
        let sum = quotients.try_fold(Forecast::default(), |sum, quotient| {
            engines.add(sum, quotient.circuit(), quotient.needs_filter())
        })?;
        Ok(Forecast { memory: sum.memory + room::graph_bytes(problem), ..sum })
    }

    /// Circuits are counted one after another.
    pub(super) fn add(
        &self,
        sum: Forecast,
        circuit: &Circuit,
        needs_search: bool,
    ) -> Result<Forecast, Error> {
        let (seconds, memory) = if needs_search || self.method == Method::Search {
            let rough = Estimator::new(0).relative_error(0.2).effort(0.02).control(&self.control);
            let cycles = rough.estimate(circuit)?.ln().exp();
            let images = if self.route == 0 { circuit.symmetries.len().max(1) } else { 1 };
            (cycles / images as f64 * circuit.vertex_count as f64 * SEARCH_SECONDS_PER_CELL, 0.0)
        } else {
            let forecast = match self.subsets(circuit) {
                Some(subsets) => subsets.forecast(),
                None => Plan::new(circuit, &self.options())?.forecast(&self.options())?,
            };
            (forecast.seconds, forecast.memory)
        };
        Ok(sum.then(Forecast { seconds: seconds / self.control.threads() as f64, memory }))
    }
}
