//! Boards, pieces and graphs: the vocabulary of every tour problem.
//!
//! A [`Problem`] is cheap to state at any size. Its [`Graph`] is built on request.
//!
//! ```
//! use leaper_graph::{Board, Kind, Problem};
//!
//! let board = Board::new("8x8".parse()?).without(["a1", "h8"])?;
//! let problem = Problem::on_board(board, "knight".parse()?, Kind::Closed)?;
//! let graph = problem.graph()?;
//! assert_eq!((graph.vertex_count(), graph.edge_count()), (62, 164));
//! assert_eq!(problem.group()?.len(), 4);
//! # Ok::<(), leaper_graph::Error>(())
//! ```

mod automorphisms;
mod board;
mod chains;
mod circuit;
mod conditions;
mod control;
mod digraph;
mod drawing;
mod error;
mod family;
pub mod formats;
mod graph;
mod layout;
mod method;
mod moves;
mod named;
mod narrow;
mod piece;
mod problem;
mod shape;
mod small;
mod statement;
mod symmetry;
pub mod text;
mod words;

pub use board::{Board, Surface};
pub use chains::chains;
pub use circuit::{Circuit, Link};
pub use conditions::{Clue, fit_clues};
pub use control::{Control, peak_memory, resident_memory};
pub use digraph::unsplit_tour;
pub use drawing::Drawing;
pub use error::{Error, ErrorKind};
pub use family::{ShapeFamily, ShapeRange};
pub use graph::{Graph, Move, Vertex, undirected};
pub use method::Method;
pub use named::NamedGraph;
pub use narrow::NarrowOrder;
pub use piece::Piece;
pub use problem::{Kind, Problem};
pub use shape::Shape;
pub use small::{SmallGraph, members};
pub use symmetry::Symmetry;
pub use words::{bytes_in_words, compared_bytes_in_words, time_in_words};
