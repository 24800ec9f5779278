pub use leaper_puzzles::{Answer as Witness, Best};

use crate::{Control, Error, Query};

/// What is to be least or greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// The fewest cells to add around a board so that it has a tour.
    Extend,
    /// The fewest cells to remove so that the rest has a tour.
    Trim,
    /// The most moves in a cycle or path that never meets itself.
    Uncrossed,
    /// The nightrider's tour of fewest rides, each of which visits every cell that it passes.
    FewestRides,
    /// The nightrider's longest tour, when a ride visits only the cell that it lands on.
    LongestRides,
}

/// Seeks the best solution of a puzzle, with a witness and a bound.
///
/// ```
/// use leaper::{Control, Objective, Optimise, Query};
///
/// let best = Optimise::new("3x6".parse::<Query>()?, Objective::Trim).run(&Control::default())?;
/// let witness = best.answer().unwrap();
/// assert_eq!((witness.value(), witness.is_optimal()), (4, true));
/// # Ok::<(), leaper::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Optimise {
    query: Query,
    objective: Objective,
}

impl Optimise {
    /// The puzzle with this objective.
    pub fn new(query: impl Into<Query>, objective: Objective) -> Self {
        Self { query: query.into(), objective }
    }

    /// Searches until the optimum is proved or the time is up, and gives the best that it found.
    /// Without a time limit, a large puzzle may never end.
    ///
    /// # Errors
    /// If the objective does not suit the query, or no solution is found or ruled out within the
    /// limits.
    pub fn run(&self, control: &Control) -> Result<Best, Error> {
        let problem = self.query.problem();
        if self.query.written != [None; 2] {
            return Err(Error::invalid("a closed tour has no ends; `from` and `to` need `open`"));
        }
        if self.query != Query::from(problem) || problem.has_conditions() {
            return Err(Error::invalid(
                "these puzzles take no convention and no rules or conditions",
            ));
        }
        if problem.is_directed() || problem.piece().is_some_and(crate::Piece::slides) {
            return Err(Error::invalid("these puzzles take no digraph, rook, bishop or queen"));
        }
        let search = match self.objective {
            Objective::Extend => leaper_puzzles::extend,
            Objective::Trim => leaper_puzzles::trim,
            Objective::Uncrossed => leaper_puzzles::uncrossed,
            Objective::FewestRides => leaper_puzzles::fewest_rides,
            Objective::LongestRides => leaper_puzzles::longest_rides,
        };
        control.install(|| search(problem, control))
    }
}
