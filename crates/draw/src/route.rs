//! Cells in order, as lines, numbers or both.

use leaper_check::Tour;

use crate::colour::{GREY, INK, PAPER, TILE};
use crate::figure::{Anchor, Figure, Pen, Spot, Timing, length, stretches};
use crate::stage::{CELL, Cell, Grid, Look, MAX_LABELLED, Stage, restated};
use crate::style::{Show, Style};
use crate::{Error, Result};

/// Up to this many cells, a tour gets numbers without being asked if they would help.
const MAX_NUMBERED_UNASKED: usize = 1024;
/// The share of an animation for which the finished tour stays.
const PAUSE: f32 = 0.15;

/// A path or cycle, which need not visit every cell.
pub(crate) struct Route {
    pub(crate) stage: Stage,
    pub(crate) cells: Vec<Cell>,
    pub(crate) is_closed: bool,
    pub(crate) is_magic: bool,
    /// The numbers that were given as clues, in order.
    pub(crate) clues: Vec<u64>,
    /// In a word puzzle, what the first cells hold.
    pub(crate) syllables: Vec<String>,
}

/// Moves that are drawn without lifting the pen.
struct Run {
    spots: Vec<Spot>,
    changes_layer: bool,
}

impl Route {
    pub(crate) fn new(stage: Stage, cells: Vec<Cell>, is_closed: bool) -> Self {
        Self { stage, cells, is_closed, is_magic: false, clues: Vec::new(), syllables: Vec::new() }
    }

    pub(crate) fn of_tour(tour: &Tour) -> Result<Self> {
        let problem = restated(tour.problem())?;
        let (stage, cells) =
            (Stage::new(&problem, tour.cells())?, Stage::cells(&problem, tour.cells()));
        let is_magic = tour.magic().is_some_and(|sums| sums.rows.or(sums.columns).is_some());
        let clues = problem.clues().iter().map(|clue| clue.0).collect();
        Ok(Self { is_magic, clues, ..Self::new(stage, cells, !tour.problem().is_open()) })
    }

    fn runs(&self) -> Vec<Run> {
        let closing = self.cells.first().filter(|_| self.is_closed);
        let mut runs: Vec<Run> = Vec::new();
        for (&from, &to) in self.cells.iter().zip(self.cells.iter().skip(1).chain(closing)) {
            let changes_layer = self.stage.changes_layer([from, to]);
            self.stage.pieces([from, to], |[start, end]| match runs.last_mut() {
                Some(run)
                    if run.changes_layer == changes_layer && run.spots.last() == Some(&start) =>
                {
                    run.spots.push(end);
                }
                _ => runs.push(Run { spots: vec![start, end], changes_layer }),
            });
        }
        runs
    }

    pub(crate) fn draw(&self, style: &Style) -> Result<Figure> {
        if !self.syllables.is_empty() {
            return self.draw_puzzle(style);
        }
        let has_layers = self.stage.grid().is_some_and(|grid| grid.layers() > 1);
        let wants_numbers = style.sums == Some(true)
            || (self.is_magic || has_layers || !self.clues.is_empty())
                && self.cells.len() <= MAX_NUMBERED_UNASKED;
        let show = style.show.unwrap_or(if wants_numbers { Show::Both } else { Show::Lines });
        if show != Show::Lines && self.cells.len() > MAX_LABELLED {
            return Err(Error::TooLarge(format!(
                "numbers are written in at most {MAX_LABELLED} cells"
            )));
        }
        if show == Show::Numbers && style.seconds.is_some() {
            return Err(Error::invalid(
                "an animation traces lines, so it cannot show numbers alone",
            ));
        }

        let mut figure = self.stage.backdrop(style, &[], Look::Chequered);
        self.draw_lines(&mut figure, style, show != Show::Numbers)?;
        let pen = style.pen(self.stage.len());
        match show {
            Show::Lines => self.draw_stops(&mut figure, pen),
            _ => self.draw_numbers(&mut figure, style, (show == Show::Both).then_some(pen)),
        }
        if style.sums.unwrap_or(self.is_magic && show != Show::Lines) {
            let flat = self
                .stage
                .flat()
                .ok_or_else(|| Error::invalid("sums need a board of two dimensions"))?;
            self.draw_sums(&mut figure, flat);
        }
        Ok(figure)
    }

    /// Any filling, and the moves if they are to be traced.
    pub(crate) fn draw_lines(&self, figure: &mut Figure, style: &Style, traces: bool) -> Result {
        let runs = self.runs();
        if let Some(colour) = style.fill_colour {
            figure.area(vec![self.polygon(&runs)?], colour);
        }
        if traces {
            trace(figure, &runs, style.pen(self.stage.len()), style.seconds);
        }
        Ok(())
    }

    /// The syllables, with a ring round the first. Lines give the solution away, so they must be
    /// asked for.
    fn draw_puzzle(&self, style: &Style) -> Result<Figure> {
        if self.cells.len() > MAX_LABELLED {
            return Err(Error::TooLarge(format!("a word puzzle has at most {MAX_LABELLED} cells")));
        }
        if style.show.is_some_and(|show| show != Show::Lines) || style.sums == Some(true) {
            return Err(Error::invalid("a word puzzle has no room for numbers or sums"));
        }
        let mut figure = self.stage.backdrop(style, &[], Look::Ruled);
        let (tile, pen) = (style.tile_colour.unwrap_or(TILE), style.pen(self.stage.len()));
        let is_solved = style.show.is_some() || style.seconds.is_some();
        let mut style = style.clone();
        style.line_colour.get_or_insert(pen.colour.mixed(PAPER, 0.5));
        self.draw_lines(&mut figure, &style, is_solved)?;
        // In the order of the tour, text copied from the picture would spell the phrase.
        let mut written: Vec<_> = self.cells.iter().zip(&self.syllables).collect();
        written.sort_unstable();
        for (&cell, syllable) in written {
            let centre = self.stage.centre(cell);
            if cell == self.cells[0] {
                figure.disc(centre, 0.46 * CELL, pen.colour);
                figure.disc(centre, 0.42 * CELL, tile);
            } else if is_solved {
                figure.disc(centre, 0.26 * CELL, tile);
            }
            figure.label(syllable, centre, 17.0, 0.78 * CELL, tile.ink());
        }
        Ok(figure)
    }

    /// The route as one polygon, whose inside can be filled.
    fn polygon(&self, runs: &[Run]) -> Result<Vec<Spot>> {
        match runs {
            _ if self.cells.len() > MAX_LABELLED => {
                Err(Error::TooLarge(format!("a tour is filled on at most {MAX_LABELLED} cells")))
            }
            [only] if self.is_closed && !only.changes_layer => Ok(only.spots.clone()),
            _ => Err(Error::invalid(
                "only a closed tour of a flat, unglued board has regions to fill",
            )),
        }
    }

    /// A dot on each cell; an open route starts at a larger dot and ends at a ring.
    fn draw_stops(&self, figure: &mut Figure, pen: Pen) {
        for &cell in self.cells.iter().filter(|_| self.cells.len() <= 64 * 64) {
            figure.disc(self.stage.centre(cell), pen.width / 2.0 + 1.8, pen.colour);
        }
        if let (Some(&first), Some(&last), false) =
            (self.cells.first(), self.cells.last(), self.is_closed)
        {
            let radius = pen.width / 2.0 + 6.0;
            figure.disc(self.stage.centre(last), radius, pen.colour);
            figure.disc(self.stage.centre(last), radius - 2.2, PAPER);
            figure.disc(self.stage.centre(first), radius, pen.colour);
        }
    }

    fn draw_numbers(&self, figure: &mut Figure, style: &Style, lines: Option<Pen>) {
        let widest = crate::font::width(&self.cells.len().to_string());
        let (size, ink) = match lines {
            Some(_) => ((19.0 / widest).min(11.5), INK),
            None => ((33.0 / widest).min(17.0), style.tile_colour.unwrap_or(TILE).ink()),
        };
        for (&cell, number) in self.cells.iter().zip(1u64..) {
            let (centre, mut ink) = (self.stage.centre(cell), ink);
            if self.clues.binary_search(&number).is_ok() {
                let colour = style.pen(self.stage.len()).colour;
                figure.disc(centre, if lines.is_some() { 12.5 } else { 18.0 }, colour);
                ink = colour.ink();
            } else if let Some(pen) = lines {
                figure.disc(centre, 11.5, pen.colour);
                figure.disc(centre, 10.5, PAPER);
            }
            figure.text(&number.to_string(), centre, size, Anchor::Middle, ink);
        }
    }

    /// Rows at the right, columns above, and a square's diagonals at the corners that they point to.
    fn draw_sums(&self, figure: &mut Figure, grid: &Grid) {
        let (mut rows, mut columns) = (vec![0u64; grid.rows()], vec![0u64; grid.columns()]);
        let (mut rising, mut falling) = (0, 0);
        for (&cell, number) in self.cells.iter().zip(1u64..) {
            let (row, column) = (cell as usize / grid.columns(), cell as usize % grid.columns());
            rows[row] += number;
            columns[column] += number;
            rising += if row == column { number } else { 0 };
            falling += if row + column + 1 == grid.rows() { number } else { 0 };
        }
        let [width, height] = grid.layer_size();
        let widest = rows.iter().chain(&columns).map(|sum| crate::font::width(&sum.to_string()));
        let size = (0.9 * CELL / widest.fold(0.0, f32::max)).min(13.0);
        let mut write =
            |sum: u64, at, anchor, colour| figure.text(&sum.to_string(), at, size, anchor, colour);
        for (row, &sum) in rows.iter().enumerate() {
            write(sum, [width + 8.0, height - (row as f32 + 0.5) * CELL], Anchor::Start, INK);
        }
        for (column, &sum) in columns.iter().enumerate() {
            write(sum, [(column as f32 + 0.5) * CELL, -13.0], Anchor::Middle, INK);
        }
        if grid.rows() == grid.columns() {
            write(rising, [width + 8.0, -13.0], Anchor::Start, GREY);
            write(falling, [width + 8.0, height + 13.0], Anchor::Start, GREY);
        }
    }
}

/// Draws the runs, at an even speed one after another if there is a time for it.
fn trace(figure: &mut Figure, runs: &[Run], pen: Pen, seconds: Option<f32>) {
    let faint = Pen::new(pen.colour.mixed(PAPER, 0.6), pen.width / 3.0);
    let pen_for = |run: &Run| if run.changes_layer { faint } else { pen };
    let Some(seconds) = seconds else {
        for changes_layer in [true, false] {
            for run in runs.iter().filter(|run| run.changes_layer == changes_layer) {
                figure.line(&run.spots, pen_for(run));
            }
        }
        return;
    };
    let whole: f64 = runs.iter().map(|run| f64::from(length(&run.spots))).sum();
    let (mut done, mut from) = (0.0, 0.0);
    for run in runs {
        for spots in stretches(&run.spots) {
            done += f64::from(length(spots));
            let to = ((done / whole) as f32).min(1.0) * (1.0 - PAUSE);
            let timing = Timing { seconds: seconds / (1.0 - PAUSE), from, to };
            figure.timed_line(spots, pen_for(run), Some(timing));
            from = to;
        }
    }
}
