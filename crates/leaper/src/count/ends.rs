//! The open tours by their ends, a row at a time: the tours from one start, by their other end.
//!
//! One sweep forwards and backwards gives a whole row, but keeps every layer. A short row of a large
//! problem is done sooner, and in far less memory, by a count for each end.

use std::collections::{BTreeMap, BTreeSet};

use leaper_count::count_by_link;
use leaper_graph::{Circuit, Link};

use super::engines::Engines;
use super::forecast::BOTH_WAYS;
use super::tables::{Pairs, symmetries};
use super::{Count, Counted, Effort, Forecast};
use crate::{BigUint, Control, Error, Kind, Move, Problem, Query, Vertex};

/// The time of a count with both ends given, against that with one, on the chessboard.
const ONE_END_SHARE: f64 = 0.1;
/// A quicker row would spend more on planning a count for each end than on the counts.
const LEAST_SECONDS_BY_END: f64 = 1.0;

impl Count {
    /// For each pair of ends that has any, the open tours between them.
    ///
    /// # Errors
    /// For closed tours or classes, and as [`Count::run`].
    pub fn by_ends(&self, control: &Control) -> Result<Counted<BTreeMap<Move, BigUint>>, Error> {
        self.validate_by_ends()?;
        let Query { problem, convention, .. } = &self.query;
        self.pairs(control, |engines, effort| {
            let Some(engines) = engines else { return Ok(Pairs::new()) };
            if !self.sweeps_by_ends() {
                self.refuse_frontier()?;
                return self.tally(&engines, effort, |tour, ends| {
                    ends.push(problem.spelled([tour[0], tour[tour.len() - 1]]))
                });
            }
            let (rows, mut table) = (Rows::of(problem)?, Pairs::new());
            let share = 1.0 / rows.starts.len() as f64;
            for (done, &start) in rows.starts.iter().enumerate() {
                let (row, engines) = (rows.row(start)?, engines.part(done as f64 * share, share));
                let (way, _) = row.way(&engines)?;
                for (&(_, end), count) in row.ends.iter().zip(row.count(way, &engines, effort)?) {
                    if count != BigUint::ZERO {
                        let count = count * convention.directions(problem);
                        table.extend(rows.pairs(start, end).map(|pair| (pair, count.clone())));
                    }
                }
            }
            Ok(table)
        })
    }

    pub(super) fn forecast_by_ends(&self, engines: &Engines) -> Result<Forecast, Error> {
        self.validate_by_ends()?;
        if !self.sweeps_by_ends() {
            return self.listing_forecast(&engines.control);
        }
        let rows = Rows::of(&self.query.problem)?;
        rows.starts.iter().try_fold(Forecast::default(), |sum, &start| {
            let (_, forecast) = rows.row(start)?.way(engines)?;
            Ok(sum.then(forecast))
        })
    }

    fn validate_by_ends(&self) -> Result<(), Error> {
        if self.query.problem.kind() == Kind::Closed {
            return Err(Error::invalid("`by-ends` needs `open`: a closed tour has no ends"));
        }
        self.refuse_classes("`by-ends`")
    }

    fn sweeps_by_ends(&self) -> bool {
        let Query { problem, convention, .. } = &self.query;
        self.may_sweep() && !convention.uses_symmetry() && problem.vertex_count() > 1
    }
}

struct Rows {
    problem: Problem,
    /// One cell of each orbit, or the end that is given.
    starts: Vec<Vertex>,
    /// What fills in the other rows.
    images: Vec<Vec<Vertex>>,
}

impl Rows {
    fn of(problem: &Problem) -> Result<Self, Error> {
        let problem = problem.implied();
        let (mut images, given) = (symmetries(&problem), problem.from().or(problem.to()));
        images.retain(|images| given.is_none() || images.is_sorted());
        let cells = 0..problem.vertex_count() as Vertex;
        let leaders = cells.filter(|&cell| images.iter().all(|it| it[cell as usize] >= cell));
        let starts = given.map_or_else(|| leaders.collect(), |start| vec![start]);
        Ok(Self { problem, starts, images })
    }

    /// Whether the start is the tours' last cell.
    fn is_backwards(&self) -> bool {
        self.problem.from().is_none() && self.problem.to().is_some()
    }

    /// The entries of the table that have the count of this start and end.
    fn pairs(&self, start: Vertex, end: Vertex) -> impl Iterator<Item = Move> {
        let ends = if self.is_backwards() { [end, start] } else { [start, end] };
        self.images.iter().map(move |it| self.problem.spelled(ends.map(|cell| it[cell as usize])))
    }

    fn row(&self, start: Vertex) -> Result<Row, Error> {
        let Self { problem, images, .. } = self;
        let is_given = problem.from().or(problem.to()).is_some();
        let mut circuit = match is_given {
            true => problem.circuit()?,
            false => problem.clone().with_ends(Some(start), None)?.circuit()?,
        };
        let apex = circuit.vertex_count as Vertex - 1;
        let end_of = |&Link { ends: [vertex, other], .. }: &Link| {
            let end = if problem.is_directed() { vertex / 2 } else { vertex };
            (other == apex && end != start).then_some(end)
        };
        if !is_given && !problem.is_directed() {
            // A pair with an end in an earlier row's orbit is in that row.
            let is_done = |end: Vertex| images.iter().any(|it| it[end as usize] < start);
            circuit.links.retain(|link| !end_of(link).is_some_and(is_done));
        }
        let places = circuit.links.iter().enumerate();
        let all = Vec::from_iter(places.filter_map(|(place, link)| Some((place, end_of(link)?))));
        // A digraph's tour starts at the even half of a split vertex, and ends at an odd one.
        let has_tours = |&(place, _): &(usize, Vertex)| {
            !problem.is_directed() || (circuit.links[place].ends[0] % 2 == 0) == self.is_backwards()
        };
        let mut seen = BTreeSet::new();
        let is_new = |&(_, end): &(usize, Vertex)| seen.insert(self.pairs(start, end).min());
        let ends = all.iter().copied().filter(has_tours).filter(is_new).collect();
        Ok(Row { circuit, ends, end_links: all.into_iter().map(|it| it.0).collect() })
    }
}

struct Row {
    circuit: Circuit,
    /// The places of the links from the apex to a last cell, ascending.
    end_links: Vec<usize>,
    /// Such a place and its cell, for one end of each orbit.
    ends: Vec<(usize, Vertex)>,
}

#[derive(Clone, Copy)]
enum Way {
    Whole,
    EndByEnd,
}

impl Row {
    fn way(&self, engines: &Engines) -> Result<(Way, Forecast), Error> {
        let count = engines.add(Forecast::default(), &self.circuit, false)?;
        let whole = count.times(BOTH_WAYS);
        let by_end = count.times([ONE_END_SHARE * self.ends.len() as f64, 1.0]);
        let is_quicker = count.seconds > LEAST_SECONDS_BY_END && by_end.seconds < whole.seconds;
        Ok(match is_quicker || whole.memory > engines.control.memory() as f64 {
            true => (Way::EndByEnd, by_end),
            false => (Way::Whole, whole),
        })
    }

    /// The cycles for each of its ends.
    fn count(
        &self,
        way: Way,
        engines: &Engines,
        effort: &mut Effort,
    ) -> Result<Vec<BigUint>, Error> {
        let places = self.ends.iter().map(|&(place, _)| place);
        match way {
            Way::Whole => {
                let uses = count_by_link(&self.circuit, &engines.options())?;
                effort.swept = true;
                Ok(places.map(|place| uses[place].clone()).collect())
            }
            Way::EndByEnd => {
                let share = 1.0 / self.ends.len() as f64;
                let count = |(done, place)| {
                    engines.part(done as f64 * share, share).circuit(&self.ending(place), effort)
                };
                places.enumerate().map(count).collect()
            }
        }
    }

    /// The circuit in which this is the only link to a last cell.
    fn ending(&self, end_link: usize) -> Circuit {
        let is_kept = |place| place == end_link || self.end_links.binary_search(&place).is_err();
        let (mut circuit, mut places) = (self.circuit.clone(), 0..);
        circuit.links.retain(|_| places.next().is_some_and(is_kept));
        circuit
    }
}

#[cfg(test)]
mod tests {
    use leaper_graph::NamedGraph;

    use super::*;
    use crate::{Board, Method};

    #[test]
    fn a_row_is_the_same_whole_and_end_by_end() -> Result<(), Error> {
        let board = |size: &str, piece: &str| {
            Problem::on_board(Board::new(size.parse()?), piece.parse()?, Kind::Open)
        };
        let arcs = (0..7).flat_map(|from| [1, 2, 4].map(|by| [from, (from + by) % 7])).collect();
        let names = (0..7).map(|vertex| vertex.to_string()).collect();
        let digraph = Problem::on_graph(NamedGraph::directed(names, arcs)?, Kind::Open);
        let mut problems = vec![board("5x5", "knight")?, board("4x5", "knight")?, digraph];
        problems.push(board("3x4", "king")?);
        for problem in problems.clone() {
            for (from, to) in [(Some(0), None), (None, Some(4)), (Some(0), Some(4))] {
                problems.push(problem.clone().with_ends(from, to)?);
            }
        }
        let engines = Engines { method: Method::Auto, route: 0, control: Control::default() };
        let (effort, mut with_tours) = (&mut Effort::default(), 0);
        for problem in problems {
            let rows = Rows::of(&problem)?;
            for &start in &rows.starts {
                let row = rows.row(start)?;
                let whole = row.count(Way::Whole, &engines, effort)?;
                assert_eq!(row.count(Way::EndByEnd, &engines, effort)?, whole, "{problem:?}");
                with_tours += whole.iter().filter(|&it| *it != BigUint::ZERO).count();
            }
        }
        assert!(with_tours > 100, "{with_tours}");
        Ok(())
    }
}
