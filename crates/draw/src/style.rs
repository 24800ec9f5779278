use std::str::FromStr;

use leaper_graph::Shape;
use leaper_graph::text::choice;

use crate::colour::{BLACK, Colour, LINE, PAPER};
use crate::figure::Pen;
use crate::stage::CELL;
use crate::{Error, Result};

/// What shows the order of a tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Show {
    /// A line for each move.
    Lines,
    /// A number in each cell.
    Numbers,
    /// Lines, and numbers on top of them.
    Both,
}

impl FromStr for Show {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choice(name, [("lines", Self::Lines), ("numbers", Self::Numbers), ("both", Self::Both)])
    }
}

/// How a tour is repeated in a tessellation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tiling {
    /// Copies from top to bottom.
    pub rows: usize,
    /// Copies from left to right.
    pub columns: usize,
    /// Whether each copy is the mirror image of its neighbours.
    pub is_mirrored: bool,
}

impl Tiling {
    /// So many copies, all the same way round.
    #[must_use]
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns, is_mirrored: false }
    }
}

impl FromStr for Tiling {
    type Err = Error;

    fn from_str(size: &str) -> Result<Self> {
        match size.parse::<Shape>().map_err(|error| error.within("`tile`"))?.sides() {
            &[rows, columns] => Ok(Self::new(rows as usize, columns as usize)),
            _ => Err(Error::invalid("`tile` takes rows x columns, such as 3x4")),
        }
    }
}

/// The choices for a page. Start from the default and change fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Style {
    /// Text above the picture.
    pub title: Option<String>,
    /// Text below the picture, in place of a proof's argument or a witness's value.
    pub caption: Option<String>,
    /// By default lines, with numbers for a small tour that is magic, or has clues or layers.
    pub show: Option<Show>,
    /// Whether to write the sums of rows and columns. By default, if numbers show a magic tour.
    pub sums: Option<bool>,
    /// Traces each tour in this many seconds, over and over. Only SVG can show it.
    pub seconds: Option<f32>,
    /// Whether to name the rows, columns and layers, or the vertices. By default, except on a
    /// contact sheet.
    pub coordinates: Option<bool>,
    /// Repeats each tour as a tessellation.
    pub tiling: Option<Tiling>,
    /// Pictures in each row of a contact sheet.
    pub columns: Option<usize>,
    /// Black lines on white and grey, for print. Any colour becomes the grey that is as bright.
    pub is_black_and_white: bool,
    /// The colour of the moves.
    pub line_colour: Option<Colour>,
    /// The width of the moves, as a share of a cell.
    pub line_width: Option<f32>,
    /// The colour of the cells, or of a tessellation's ground.
    pub tile_colour: Option<Colour>,
    /// The colour of every second region that the lines of a closed tour enclose.
    pub fill_colour: Option<Colour>,
}

impl Style {
    pub(crate) fn validate(&self) -> Result {
        let texts = self.title.iter().chain(&self.caption);
        let fault = if self.seconds.is_some_and(|seconds| !(0.1..=86400.0).contains(&seconds)) {
            "an animation lasts from 0.1 seconds to a day"
        } else if self.line_width.is_some_and(|width| !(0.001..=1.0).contains(&width)) {
            "the width of a line is a share of a cell, from 0.001 to 1"
        } else if self.columns == Some(0) {
            "a contact sheet needs at least one column"
        } else if self.tiling.is_some_and(|tiling| tiling.rows.min(tiling.columns) == 0) {
            "a tessellation needs at least one tile"
        } else if texts.map(|text| text.chars().count()).any(|length| length > 10_000) {
            "a title or caption has at most 10000 characters"
        } else {
            return Ok(());
        };
        Err(Error::invalid(fault))
    }

    /// Whether it asks for something that only a tour has.
    pub(crate) fn is_for_tours(&self) -> bool {
        self.show.is_some_and(|show| show != Show::Lines)
            || self.sums == Some(true)
            || self.seconds.is_some()
            || self.tiling.is_some()
            || self.fill_colour.is_some()
    }

    /// With the colours that it leaves open chosen.
    pub(crate) fn settled(&self) -> Self {
        let or =
            |colour: Option<Colour>, plain| colour.or(self.is_black_and_white.then_some(plain));
        Self {
            line_colour: or(self.line_colour, BLACK),
            tile_colour: or(self.tile_colour, PAPER),
            ..self.clone()
        }
    }

    pub(crate) fn has_coordinates(&self) -> bool {
        self.coordinates.unwrap_or(true)
    }

    /// The pen for the moves among this many cells. Small cells need a bolder one to be seen.
    pub(crate) fn pen(&self, cells: usize) -> Pen {
        let width = self.line_width.unwrap_or(if cells > 1 << 16 { 0.12 } else { 0.055 });
        Pen::new(self.line_colour.unwrap_or(LINE), width * CELL)
    }
}
