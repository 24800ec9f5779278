//! Empty boards, puzzles and their solutions.

use std::collections::HashSet;

use leaper_draw::Subject;
use leaper_graph::Drawing as DrawnBoard;

use super::Drawing;
use crate::check::input::Fault;
use crate::{Description, Error, Find, Found, Place, Query};

/// Whether a text is a drawing with clues, and not a tour with holes or a grid of counts.
pub(super) fn is_puzzle(text: &str) -> bool {
    const LONGEST: usize = 1 << 16;
    let drawing = Some(text).filter(|it| it.len() < LONGEST).and_then(|it| it.parse().ok());
    let Some(DrawnBoard { board, clues, .. }) = drawing else { return false };
    let (numbers, cells) =
        (HashSet::<u64>::from_iter(clues.iter().map(|it| it.1)), board.vertex_count());
    let highest = numbers.iter().copied().max().unwrap_or(0);
    numbers.len() == clues.len()
        && (clues.len() as u64 + 1..=cells).contains(&highest)
        && clues.len() as u64 + 2 <= cells
}

impl Drawing<'_> {
    /// The board that a text draws, or with none that of the description.
    pub(super) fn sheet(&self, text: Option<&str>) -> Result<Subject, Fault> {
        let described = &self.draw.description;
        let query = match (text, &self.asked.query) {
            (None, Some(query)) => query.clone(),
            (None, None) => {
                return Err(Fault::unreadable(
                    "give a file to draw, or a `size` for an empty board",
                ));
            }
            (Some(_), Some(_)) => {
                return Err(Fault::unreadable(
                    "a puzzle is its own board, so it takes no `size`, `board` or `graph`",
                ));
            }
            (Some(text), None) => {
                let place = Some(Place::from_drawing(text, self.control)?);
                Description { place, ..described.clone() }.query()?
            }
        };
        self.admit(1, usize::try_from(query.problem.vertex_count()).unwrap_or(usize::MAX))?;
        if self.draw.wants_solution {
            self.solution(&query)
        } else {
            Ok(Subject::sheet(&query.problem)?)
        }
    }

    fn solution(&self, query: &Query) -> Result<Subject, Fault> {
        match Find::new(query).run(self.control)? {
            Found::Tour(tour) => {
                let problem = leaper_check::Problem::stated(&query.problem)?;
                let tour = problem.tour_of_cells(&tour.cells(self.control)?)?;
                self.tour(&self.asked.rules.verify(tour)?)
            }
            Found::None(why) => Err(Fault::Invalid(why)),
            Found::Stuck { reason, .. } => Err(Error::Undecided(reason).into()),
        }
    }
}
