//! Questions of "how many": each is reduced to circuits, which the engines count.

mod each;
mod effort;
mod ends;
pub(crate) mod engines;
mod entries;
mod forecast;
mod statistics;
mod tables;
pub(crate) mod triage;

use std::num::NonZeroU64;

use leaper_symmetry::{Census, Formula};

pub use self::effort::{Counted, Effort};
use self::engines::Engines;
pub use self::entries::Entries;
pub use self::forecast::{Forecast, Table};
use crate::{BigUint, CensusRow, Control, Convention, Error, Method, Problem, Query};

/// Asks for an exact number of tours.
///
/// ```
/// use leaper::{Control, Convention, Count, Query};
///
/// let (query, control) = ("6x6".parse::<Query>()?, Control::default());
/// assert_eq!(Count::new(&query).run(&control)?.value, 9862u32.into());
///
/// let classes = query.with_convention(Convention::default().classes(true));
/// assert_eq!(Count::new(classes).run(&control)?.value, 1245u32.into());
/// # Ok::<(), leaper::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Count<Q = Query> {
    pub(crate) query: Q,
    method: Method,
    route: u32,
    pub(crate) modulus: Option<NonZeroU64>,
}

impl<Q> Count<Q> {
    pub(crate) fn of(query: Q) -> Self {
        Self { query, method: Method::Auto, route: 0, modulus: None }
    }

    /// The same settings for another question.
    pub(crate) fn instead<R>(&self, query: R) -> Count<R> {
        Count { query, method: self.method, route: self.route, modulus: self.modulus }
    }

    /// Gives each count as its remainder. A long strip then takes time in proportion to its length.
    #[must_use]
    pub fn modulo(self, modulus: impl Into<Option<NonZeroU64>>) -> Self {
        Self { modulus: modulus.into(), ..self }
    }

    pub(crate) fn reduced(&self, count: BigUint) -> BigUint {
        self.modulus.into_iter().fold(count, |count, modulus| count % modulus.get())
    }

    /// Chooses the engine. [`Method::Auto`] sweeps, after a short try at proving that there is no
    /// tour; but it searches a slight graph, and counts a small dense one by subsets.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Counts by another way than that of any lower route: another order and cut for the frontier
    /// method, and for the search another order and no use of symmetry. The default is 0.
    #[must_use]
    pub fn route(self, route: u32) -> Self {
        Self { route, ..self }
    }

    pub(crate) fn engines(&self, control: &Control) -> Engines {
        Engines { method: self.method, route: self.route, control: control.clone() }
    }
}

impl Count {
    /// The count of one query.
    pub fn new(query: impl Into<Query>) -> Self {
        Self::of(query.into())
    }

    /// The number of tours, or of classes.
    ///
    /// # Errors
    /// If the query has no single meaning or no such route, or the count is past a limit.
    pub fn run(&self, control: &Control) -> Result<Counted<BigUint>, Error> {
        Counted::timing(|effort| {
            let engines = self.engines(control);
            let Some((strip, length)) = engines.long_strip(&self.query, self.modulus.is_none())?
            else {
                return engines.query(&self.query, effort).map(|count| self.reduced(count));
            };
            effort.swept = true;
            let mut count = BigUint::ZERO;
            strip.replay([length].into_iter(), self.modulus, &engines, |only| {
                count = only;
                std::ops::ControlFlow::Continue(())
            })?;
            Ok(count)
        })
    }

    /// The tours and classes of each symmetry group that some tour has.
    ///
    /// # Errors
    /// If the query is more than a problem with free ends, or a count is past a limit.
    pub fn census(&self, control: &Control) -> Result<Counted<Vec<CensusRow>>, Error> {
        let (problem, convention) = self.query.without_rules("a census")?;
        if *convention != Convention::default().automorphisms(convention.automorphisms) {
            return Err(Error::invalid("a census takes undirected tours of every symmetry"));
        }
        let classes = convention.clone().classes(true);
        classes.validate(problem)?;
        Counted::timing(|effort| {
            let Some(engines) = self.engines(control).admit(problem, &classes)? else {
                return Ok(Vec::new());
            };
            let census = Census::new(problem, classes.automorphisms, &engines.control)?;
            let mut rows = census.evaluate(&engines.quotients(census.quotients(), effort)?)?;
            rows.retain(|row| row.tours != BigUint::ZERO);
            for count in rows.iter_mut().flat_map(|row| [&mut row.tours, &mut row.classes]) {
                *count = self.reduced(std::mem::take(count));
            }
            Ok(rows)
        })
    }
}

impl Engines {
    /// One length, or two that alternate, go to the usual engines, and all other rules to their
    /// own search.
    fn query(&self, query: &Query, effort: &mut Effort) -> Result<BigUint, Error> {
        query.refuse_written_ends()?;
        let Some(puzzle) = query.puzzle(&self.control)? else {
            return self.problem(&query.problem, &query.convention, effort);
        };
        if let Some((problem, convention)) = puzzle.without_rules() {
            self.problem(problem, convention, effort)
        } else if let Some(obstacle) = puzzle.obstacle() {
            effort.obstacle = Some(obstacle.to_owned());
            Ok(BigUint::ZERO)
        } else if let Some((circuit, factor)) = puzzle.circuit() {
            Ok(self.circuit(&circuit, effort)? * factor)
        } else {
            self.allow_own_search()?;
            effort.sifted = true;
            Ok(puzzle.count(&self.control)?.into())
        }
    }

    pub(super) fn allow_own_search(&self) -> Result<(), Error> {
        let option = match (self.route, self.method) {
            (1.., _) => "`route`",
            (_, Method::Frontier) => "`method frontier`",
            _ => return Ok(()),
        };
        Err(Error::invalid(format_args!(
            "{option} takes no `magic`, and `lengths` only if two lengths alternate and symmetry \
             plays no part; and clues only if they are consecutive, or run from the ends"
        )))
    }

    fn problem(
        &self,
        problem: &Problem,
        convention: &Convention,
        effort: &mut Effort,
    ) -> Result<BigUint, Error> {
        convention.validate(problem)?;
        effort.obstacle = problem.clash();
        let Some(engines) = self.admit(problem, convention)? else { return Ok(BigUint::ZERO) };
        let formula = Formula::within(problem, convention, &engines.control)?;
        let quotients = formula.terms().iter().map(|term| term.quotient());
        formula.evaluate(&engines.quotients(quotients, effort)?)
    }
}
