//! Pictures of tours, proofs and counts, as SVG, PNG, PDF or TikZ.
//!
//! A [`Subject`] is something to draw. A [`Page`] lays out one or many in a [`Style`]. Tours,
//! proofs and witnesses come from the checker, so nothing invalid is drawn.
//!
//! A program that uses this crate embeds the font DejaVu Sans, whose notice is in `LICENSE-DEJAVU`.
//!
//! ```
//! use leaper_check::check_argument;
//! use leaper_draw::{Page, Style, Subject};
//! use leaper_graph::Control;
//!
//! let proof = check_argument("kind: open\n . . . .\n . o o .\n . o o .\n . . . .\n cut: o")?;
//! let mut style = Style::default();
//! style.title = Some("Four by four".to_owned());
//! let page = Page::new(&[Subject::proof(&proof)?], &style, &Control::default())?;
//! assert!(page.svg(None)?.contains("no open tour"));
//! assert!(page.png(Some(400))?.starts_with(b"\x89PNG"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod art;
mod bars;
mod colour;
mod figure;
mod font;
mod heat;
mod layout;
mod page;
mod pairs;
mod pdf;
mod proof;
mod raster;
mod route;
mod sheet;
mod stage;
mod style;
mod subject;
mod svg;
mod table;
mod tikz;

pub use colour::Colour;
use leaper_graph::Error;
pub use page::{Format, Page};
pub use pairs::Pairs;
pub use style::{Show, Style, Tiling};
pub use subject::Subject;
pub use table::Table;

type Result<T = ()> = std::result::Result<T, Error>;
