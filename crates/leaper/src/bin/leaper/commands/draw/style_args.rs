//! The arguments that say how a picture looks.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use leaper::draw::{Colour, Show, Style, Tiling};

use crate::failure::Outcome;

#[derive(clap::Args)]
#[command(next_help_heading = "Style")]
pub(super) struct StyleArgs {
    /// Text above the picture
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,

    /// Text below the picture, in place of a proof's argument
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    caption: Option<String>,

    /// What shows a tour's order [default: lines; both if it is magic, or has clues or layers]
    #[arg(long, value_name = "WHAT", value_parser = show_parser())]
    show: Option<Show>,

    /// Write the sums of rows and columns [default: if the tour is magic]
    #[arg(long, overrides_with = "no_sums")]
    sums: bool,

    /// Leave the sums out
    #[arg(long)]
    no_sums: bool,

    /// Name the rows and columns [default: except on a contact sheet]
    #[arg(long, overrides_with = "no_coordinates")]
    coordinates: bool,

    /// Leave those names out
    #[arg(long)]
    no_coordinates: bool,

    /// Trace the tour in this many seconds (10 without a number), over and over; SVG only
    #[arg(long, value_name = "SECONDS", num_args = 0..=1, default_missing_value = "10")]
    animate: Option<f32>,

    /// Pictures in each row of a contact sheet
    #[arg(long, value_name = "N")]
    columns: Option<usize>,

    /// Repeat the tour as a tessellation of rows x columns
    #[arg(long, value_name = "SIZE")]
    tile: Option<String>,

    /// Make each tile the mirror image of its neighbours
    #[arg(long, requires = "tile")]
    mirror: bool,

    /// Black lines on white and grey, for print
    #[arg(long, visible_alias = "bw")]
    black_and_white: bool,

    /// The colour of the moves, as in CSS: navy, #0072b2
    #[arg(long, value_name = "COLOUR", alias = "line-color")]
    line_colour: Option<Colour>,

    /// The width of the moves, as a share of a cell [default: 0.055]
    #[arg(long, value_name = "SHARE")]
    line_width: Option<f32>,

    /// The colour of the cells
    #[arg(long, value_name = "COLOUR", alias = "tile-color")]
    tile_colour: Option<Colour>,

    /// The colour of every second region that a closed tour encloses
    #[arg(long, value_name = "COLOUR", alias = "fill-color")]
    fill_colour: Option<Colour>,
}

fn show_parser() -> impl TypedValueParser<Value = Show> {
    PossibleValuesParser::new(["lines", "numbers", "both"]).try_map(|name| name.parse::<Show>())
}

impl StyleArgs {
    pub(super) fn style(&self) -> Outcome<Style> {
        let choice = |yes: bool, no: bool| (yes || no).then_some(yes);
        let mut style = Style::default();
        style.title.clone_from(&self.title);
        style.caption.clone_from(&self.caption);
        style.show = self.show;
        style.sums = choice(self.sums, self.no_sums);
        style.coordinates = choice(self.coordinates, self.no_coordinates);
        style.seconds = self.animate;
        style.columns = self.columns;
        style.tiling = self.tile.as_deref().map(|size| self.tiling(size)).transpose()?;
        style.is_black_and_white = self.black_and_white;
        style.line_colour = self.line_colour;
        style.line_width = self.line_width;
        style.tile_colour = self.tile_colour;
        style.fill_colour = self.fill_colour;
        Ok(style)
    }

    fn tiling(&self, size: &str) -> Outcome<Tiling> {
        let mut tiling: Tiling = size.parse()?;
        tiling.is_mirrored = self.mirror;
        Ok(tiling)
    }
}
