//! Tours with rules on their numbering: clues, magic sums, prescribed move lengths, and keys.
//!
//! A tour is numbered from 1 as it is written. A [`Puzzle`] finds, lists and counts the tours
//! that obey some [`Rules`]. [`Keyed`] follows a code of directions.
//!
//! ```
//! use leaper_graph::{Board, Control, Kind, Problem};
//! use leaper_puzzles::numbered::{Magic, Puzzle, Rules};
//! use leaper_symmetry::Convention;
//!
//! let problem = Problem::on_board(Board::new("4x7".parse()?), "knight".parse()?, Kind::Open)?;
//! let rules = Rules::default().magic(Some(Magic::Columns));
//! let (classes, control) = (Convention::default().classes(true), Control::default());
//! assert_eq!(Puzzle::new(&problem, &rules, &classes, &control)?.count(&control)?, 9);
//! # Ok::<(), leaper_graph::Error>(())
//! ```

mod effort;
mod find;
mod forecast;
mod keyed;
mod lengths;
mod magic;
mod puzzle;
mod rules;
mod setting;
mod sieve;
mod task;

pub use find::Found;
pub use forecast::{Forecast, Probed};
pub use keyed::{Code, Directions, Ending, Key, Keyed, Pointer, Trail};
pub use lengths::Lengths;
pub use magic::Magic;
pub use puzzle::Puzzle;
pub use rules::Rules;
pub use setting::Setter;

/// The items of a list that has commas or blanks between them.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
}
