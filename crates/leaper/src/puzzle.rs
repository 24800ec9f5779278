//! Grids of clues that have one solution.

use std::fmt;

use leaper_graph::Drawing;
use leaper_puzzles::numbered::Setter;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Board, Clue, Control, Convention, Error, Find, Found, Kind, Problem, Query, Vertex};

/// The steps of the first attempt. A few solutions are far harder to thin out than most, so it pays
/// to give up and take another, with a little more patience.
const FIRST_STEPS: u64 = 1 << 24;

/// Asks for clues that have exactly one solution, and of which none can be spared.
///
/// ```
/// use leaper::{Control, Count, Puzzle, Query};
///
/// let control = Control::default();
/// let clued = Puzzle::new("6x6".parse::<Query>()?).seed(1).run(&control)?.unwrap();
/// assert_eq!(Count::new(&clued.problem).run(&control)?.value, 1u8.into());
/// assert_eq!(clued.to_string().lines().count(), 6);
/// # Ok::<(), leaper::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    query: Query,
    seed: u64,
}

/// A puzzle. It displays as a drawing of its board, which [`crate::Place::from_drawing`] reads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Clued {
    /// The problem, with the clues.
    pub problem: Problem,
    /// The cells of the solution, from number 1 on.
    pub solution: Vec<Vertex>,
    drawing: String,
}

impl Puzzle {
    /// A puzzle whose solution is a tour of the query. Any clues that it has are the last to go.
    pub fn new(query: impl Into<Query>) -> Self {
        Self { query: query.into(), seed: 0 }
    }

    /// The same seed gives the same puzzle. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The puzzle, or `None` if there is no tour.
    ///
    /// # Errors
    /// If the query is not about a flat board, has a convention, or is past a limit.
    pub fn run(&self, control: &Control) -> Result<Option<Clued>, Error> {
        let Query { problem, convention, rules, written } = &self.query;
        let board = problem.board().filter(|board| board.shape().sides().len() == 2);
        let board = board.ok_or_else(|| Error::invalid("a puzzle is a drawing of a flat board"))?;
        if *convention != Convention::default() {
            return Err(Error::invalid("a puzzle takes no `symmetry`, `classes` or `directed`"));
        }
        let bare = problem.without_clues();
        // With clues, these are how a closed tour's first and last cells are stated.
        let ends = [1, problem.vertex_count()].into_iter().zip(*written);
        let given = Vec::from_iter(
            ends.filter_map(|(number, cell)| Some((number, cell?))).chain(problem.clues().clone()),
        );
        let mut setter = Setter::new(&bare, &rules.clone().unwrap_or_default(), control)?;
        let (mut chance, mut steps) = (ChaCha8Rng::seed_from_u64(self.seed), FIRST_STEPS);
        loop {
            let find = Find::new(&self.query).seed(chance.random::<u64>());
            let Found::Tour(tour) = find.run(&control.quiet())? else { return Ok(None) };
            let mut solution = tour.cells(control)?;
            if problem.kind() == Kind::Closed && given.is_empty() && rules.is_none() {
                solution.rotate_left(chance.random_range(0..problem.vertex_count()) as usize);
            }
            let mut clues: Vec<Clue> = (1..).zip(solution.iter().copied()).collect();
            clues.shuffle(&mut chance);
            clues.sort_by_key(|clue| !given.contains(clue));
            if let Some(clues) = setter.thin(clues, steps, control)? {
                let problem = bare.with_clues(clues)?;
                return Ok(Some(Clued { drawing: drawing(board, &problem)?, problem, solution }));
            }
            steps = steps.saturating_add(steps / 8);
        }
    }
}

/// Clues along an edge can look like labels, and then the drawing says what they are.
fn drawing(board: &Board, problem: &Problem) -> Result<String, Error> {
    let mut numbers = vec![0; problem.vertex_count() as usize];
    problem.clues().iter().for_each(|&(number, cell)| numbers[cell as usize] = number as u32);
    let grid = crate::tour_text::grid(board, &numbers);
    let reads_back = |text: &String| {
        text.parse::<Drawing>().is_ok_and(|it| {
            (it.board.shape(), it.board.holes()) == (board.shape(), board.holes())
                && it.clues.len() == problem.clues().len()
        })
    };
    let drawings = [grid.clone(), format!("# clues\n{grid}")];
    drawings.into_iter().find(reads_back).ok_or_else(|| {
        Error::invalid("a drawing of this board would be in doubt; exchange its rows and columns")
    })
}

impl fmt::Display for Clued {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.drawing)
    }
}
