//! Games in a terminal, for any piece and flat board: a tour, a word puzzle, and Tourney.
//!
//! ```
//! use leaper_graph::{Board, Control, Kind, Piece, Problem};
//! use leaper_play::{Game, Hints};
//!
//! let problem = Problem::on_board(Board::new("5x5".parse()?), Piece::knight(), Kind::Open)?;
//! let opening = [problem.vertex("a1")?, problem.vertex("b3")?];
//! let game = Game::tour(&problem, &opening, Hints::Shown, &Control::default())?;
//! # let play = |game: Game| {
//! // This takes over the terminal until the player quits.
//! game.run(|_tour| Err("saving is turned off".to_owned()))
//! # };
//! # Ok::<(), leaper_graph::Error>(())
//! ```

mod background;
mod field;
mod mode;
mod screen;
mod tour;
mod tourney;

use leaper_graph::{Control, Error, Problem, Vertex};

use crate::field::Field;
use crate::mode::Mode;
pub use crate::tour::Hints;
pub use crate::tourney::{Players, Setup};

/// A game that is ready to be played.
///
/// Every constructor fails unless the problem is on a board of two dimensions, with at most
/// 10000 cells. Its control limits the work behind hints, and ends the game when time is up.
pub struct Game {
    field: Field,
    mode: Box<dyn Mode>,
}

impl Game {
    /// The player looks for a tour of the problem, having visited these cells already.
    ///
    /// # Errors
    /// If they are no path, or do not start at the problem's first cell.
    pub fn tour(
        problem: &Problem,
        opening: &[Vertex],
        hints: Hints,
        control: &Control,
    ) -> Result<Self, Error> {
        let field = Field::new(problem, control)?;
        Ok(Self { mode: Box::new(tour::Touring::new(&field, opening)?.with(hints)), field })
    }

    /// The player recovers a phrase that is spread along a tour, which the seed chooses.
    ///
    /// # Errors
    /// As [`leaper_puzzles::syllables`], and if the problem has no tour or none is found in ten seconds.
    pub fn word_puzzle(
        problem: &Problem,
        phrase: &str,
        seed: u64,
        control: &Control,
    ) -> Result<Self, Error> {
        let field = Field::plain(problem, control)?;
        Ok(Self { mode: Box::new(tour::WordPuzzle::new(&field, phrase, seed)?), field })
    }

    /// Two pieces take turns, every visited cell vanishes, and whoever cannot move loses.
    ///
    /// # Errors
    /// If the pieces have no two different cells to start on.
    pub fn tourney(problem: &Problem, setup: &Setup, control: &Control) -> Result<Self, Error> {
        let field = Field::plain(problem, control)?;
        Ok(Self { mode: Box::new(tourney::Tourney::new(&field, setup)?), field })
    }

    /// Plays until the player quits. `save` gets a line of cell names, and says where it put them
    /// or why it could not.
    ///
    /// The terminal is restored on return, on a panic, and on a signal that ends the process. For
    /// that, a handler stays in place which ends the process on SIGHUP, SIGINT, SIGQUIT and SIGTERM.
    ///
    /// # Errors
    /// If standard input or output is no terminal or fails, or the control stops the game.
    pub fn run(self, mut save: impl FnMut(&str) -> Result<String, String>) -> Result<(), Error> {
        let control = self.field.control.clone();
        let played = screen::run(screen::Session::new(self, &mut save), &control);
        played.map_err(|error| Error::invalid(format_args!("cannot play: {error}")))?;
        control.check()
    }
}
