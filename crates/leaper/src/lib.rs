//! Knight's tours and Hamiltonian cycles: exact counts, lists, proofs and checks.
//!
//! A [`Query`] says which tours are meant. Each question about them is a value that is made with
//! `new`, adjusted, and `run` under a [`Control`] of threads, memory and time.
//!
//! ```
//! use leaper::{Control, Count, Description, Kind, Query, Sample};
//!
//! let control = Control::default();
//! let closed: Query = "6x6".parse()?;
//! assert_eq!(Count::new(&closed).run(&control)?.value.to_string(), "9862");
//!
//! let mut open = Description::of_size("5x5");
//! (open.kind, open.from) = (Some(Kind::Open), Some("a1".into()));
//! let open = open.query()?;
//! let tours = Sample::new(&open).seed(7).run(&control)?;
//! assert_eq!(open.problem().vertex_name(tours[0][0]), "a1");
//! # Ok::<(), leaper::Error>(())
//! ```

mod batch;
mod cell_list;
pub mod check;
mod count;
mod description;
#[cfg(feature = "draw")]
pub mod draw;
mod estimate;
mod export;
#[cfg(feature = "files")]
mod files;
mod find;
#[cfg(feature = "jobs")]
pub mod job;
mod list;
mod optimise;
mod prove;
mod puzzle;
mod query;
mod record;
mod room;
mod sample;
mod sequence;
mod statistic;
#[cfg(feature = "files")]
mod stored;
mod tour_text;
mod units;

pub use leaper_construct::{NamedMethod, Tuning};
pub use leaper_estimate::{Estimate as Estimated, Quality};
pub use leaper_graph::formats::{Reading as GraphReading, Syntax as GraphFormat};
pub use leaper_graph::text::decode;
pub use leaper_graph::{
    Board, Clue, Control, Error, ErrorKind, Kind, Method, Move, NamedGraph, Piece, Problem, Shape,
    Surface, Symmetry, Vertex, bytes_in_words, peak_memory, time_in_words,
};
pub use leaper_prove::{Limit, Refutation, Rule, Verdict};
pub use leaper_puzzles::numbered::{Code, Directions, Key, Lengths, Magic, Pointer, Rules};
pub use leaper_symmetry::{CensusRow, Convention};
pub use num_bigint::{BigInt, BigUint};

pub use crate::cell_list::cells_named;
pub use crate::check::Check;
pub use crate::count::{Count, Counted, Effort, Entries, Forecast, Table};
pub use crate::description::{Description, Moves, Place};
#[cfg(feature = "draw")]
pub use crate::draw::Draw;
pub use crate::estimate::Estimate;
pub use crate::export::{Export, ExportFormat};
#[cfg(feature = "files")]
pub use crate::files::{Graphs, InputFile, OutputFile, Turn};
pub use crate::find::{Find, Found, Tour};
pub use crate::list::{List, Listed};
pub use crate::optimise::{Best, Objective, Optimise, Witness};
pub use crate::prove::{Proof, Prove};
pub use crate::puzzle::{Clued, Puzzle};
pub use crate::query::Query;
pub use crate::record::Record;
pub use crate::sample::Sample;
pub use crate::sequence::{Recurrence, Recurrent, Sequence};
pub use crate::statistic::{Angle, Extreme, Statistic, Weights};
#[cfg(feature = "files")]
pub use crate::stored::{Claim, Stored};
pub use crate::tour_text::{TourFormat, TourText};
pub use crate::units::{parse_bytes, parse_duration};

/// The manual's Rust examples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
