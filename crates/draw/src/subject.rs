//! The things that can be drawn.

use std::collections::HashSet;

use leaper_check::{Refutation, Tour, Witness};
use leaper_graph::{Control, Problem, Vertex};

use crate::art::{self, Web};
use crate::bars::Bars;
use crate::figure::Figure;
use crate::heat;
use crate::pairs::Pairs;
use crate::proof::Diagram;
use crate::route::Route;
use crate::sheet::Sheet;
use crate::stage::{Grid, Place, Stage, restated};
use crate::style::Style;
use crate::table::Table;
use crate::{Error, Result};

/// Something to draw on a [`Page`](crate::Page).
///
/// Every constructor fails if the board is past the limit of 2^24 cells, or a graph past that of
/// 5000 vertices.
pub struct Subject {
    content: Content,
    caption: Option<String>,
}

enum Content {
    Route(Route),
    Proof(Diagram),
    Web(Web),
    Heat(Table),
    Pairs(Pairs),
    Bars(Bars),
    Sheet(Sheet),
}

impl Subject {
    /// A tour.
    pub fn tour(tour: &Tour) -> Result<Self> {
        Ok(Self::bare(Content::Route(Route::of_tour(tour)?)))
    }

    /// A word puzzle: a tour whose first cells hold these syllables, in order. The tour itself
    /// is drawn only if the style says what to show.
    pub fn word_puzzle(tour: &Tour, syllables: Vec<String>) -> Result<Self> {
        Ok(Self::bare(Content::Route(Route { syllables, ..Route::of_tour(tour)? })))
    }

    /// A problem's board, with any clues, given ends and conditions, to be filled in by hand.
    pub fn sheet(problem: &Problem) -> Result<Self> {
        Ok(Self::bare(Content::Sheet(Sheet::new(problem)?)))
    }

    /// A path that need not visit every cell.
    ///
    /// # Errors
    /// If it repeats a cell or takes a step that is no move.
    pub fn path(problem: &Problem, cells: &[Vertex]) -> Result<Self> {
        require_distinct(problem, cells)?;
        let (stage, moves) = (Stage::new(problem, cells)?, problem.moves(&Control::default())?);
        let is_move =
            |step: &[Vertex]| moves.binary_search(&problem.spelled([step[0], step[1]])).is_ok();
        if let Some(step) = cells.windows(2).find(|step| !is_move(step)) {
            let [from, to] = [step[0], step[1]].map(|cell| problem.vertex_name(cell));
            return Err(Error::invalid(format_args!("{from} to {to} is no move")));
        }
        Ok(Self::bare(Content::Route(Route::new(stage, Stage::cells(problem, cells), false))))
    }

    /// Every move between two of these cells.
    ///
    /// # Errors
    /// If a cell is repeated.
    pub fn moves_among(problem: &Problem, cells: &[Vertex]) -> Result<Self> {
        require_distinct(problem, cells)?;
        Ok(Self::bare(Content::Web(Web::new(problem, cells)?)))
    }

    /// A proof that there is no tour, as a coloured diagram with the argument for a caption.
    pub fn proof(proof: &Refutation) -> Result<Self> {
        let diagram = Diagram::new(proof)?;
        let caption = Some(diagram.argument(proof));
        Ok(Self { content: Content::Proof(diagram), caption })
    }

    /// The answer to a puzzle, with any cells that it adds or removes.
    pub fn witness(witness: &Witness) -> Result<Self> {
        let problem = restated(witness.problem())?;
        let (stage, cells) = if let Some(board) = problem.board() {
            let points: Vec<&[i64]> = witness.points().collect();
            let (mut grid, cells) = Grid::extended(board, problem.piece(), &points)?;
            for name in witness.removed() {
                grid.places[board.shape().parse_cell(name)? as usize] = Place::Removed;
            }
            (Stage::Grid(grid), cells)
        } else {
            let cells = witness.names().iter().map(|name| problem.vertex(name));
            let cells = cells.collect::<Result<Vec<_>>>()?;
            (Stage::new(&problem, &cells)?, cells)
        };
        let route = Route::new(stage, cells, !witness.problem().is_open());
        let caption = Some(sentence(&witness.describe()));
        Ok(Self { content: Content::Route(route), caption })
    }

    /// A number for each cell, as shades.
    #[must_use]
    pub fn heat_map(table: Table) -> Self {
        let caption = table.subject.as_deref().map(sentence);
        Self { content: Content::Heat(table), caption }
    }

    /// A number for each of some pairs of cells, as shades.
    #[must_use]
    pub fn pair_map(pairs: Pairs) -> Self {
        Self { caption: Some(sentence(&pairs.subject)), content: Content::Pairs(pairs) }
    }

    /// Labels, each with a whole number in digits, as bars. `what` says what they count.
    ///
    /// # Errors
    /// If a number is none, or there are over 1000.
    pub fn bars(rows: Vec<(String, String)>, what: &str) -> Result<Self> {
        Ok(Self { content: Content::Bars(Bars::new(rows)?), caption: Some(sentence(what)) })
    }

    /// Puts the vertices of a graph where this problem's file has them, if it says.
    pub fn locate(&mut self, problem: &Problem) {
        let stage = match &mut self.content {
            Content::Route(route) => &mut route.stage,
            Content::Proof(diagram) => &mut diagram.stage,
            Content::Web(web) => &mut web.stage,
            Content::Heat(table) => &mut table.stage,
            Content::Pairs(pairs) => &mut pairs.stage,
            Content::Sheet(sheet) => &mut sheet.stage,
            Content::Bars(_) => return,
        };
        if let Stage::Plot(plot) = stage {
            plot.locate(problem);
        }
    }

    fn bare(content: Content) -> Self {
        Self { content, caption: None }
    }

    /// The cells that it takes up on a page, holes included.
    #[must_use]
    pub fn cell_count(&self) -> usize {
        match &self.content {
            Content::Route(route) => route.stage.len(),
            Content::Proof(diagram) => diagram.cell_count(),
            Content::Web(web) => web.stage.len(),
            Content::Heat(table) => table.stage.len(),
            Content::Pairs(pairs) => pairs.stage.len(),
            Content::Sheet(sheet) => sheet.stage.len(),
            Content::Bars(bars) => bars.0.len(),
        }
    }

    /// Whether it is a tour whose cells hold syllables.
    #[must_use]
    pub fn is_word_puzzle(&self) -> bool {
        matches!(&self.content, Content::Route(route) if !route.syllables.is_empty())
    }

    pub(crate) fn caption(&self) -> Option<&str> {
        self.caption.as_deref()
    }

    pub(crate) fn draw(&self, style: &Style) -> Result<Figure> {
        match (&self.content, style.tiling) {
            (Content::Route(route), Some(tiling)) => art::tessellation(route, tiling, style),
            (Content::Route(route), None) => route.draw(style),
            _ if style.is_for_tours() => Err(Error::invalid(
                "only a tour can be numbered, summed, filled, tiled or animated, and this is none",
            )),
            (Content::Proof(diagram), _) => Ok(diagram.draw(style)),
            (Content::Web(web), _) => Ok(web.draw(style)),
            (Content::Heat(table), _) => Ok(heat::map(table, style)),
            (Content::Pairs(pairs), _) => Ok(pairs.draw(style)),
            (Content::Sheet(sheet), _) => Ok(sheet.draw(style)),
            (Content::Bars(bars), _) => Ok(bars.draw(style)),
        }
    }
}

/// The text with a capital and a full stop.
pub(crate) fn sentence(text: &str) -> String {
    let mut characters = text.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).chain(['.']).collect()
}

fn require_distinct(problem: &Problem, cells: &[Vertex]) -> Result {
    let mut seen = HashSet::new();
    for &cell in cells {
        if u64::from(cell) >= problem.vertex_count() {
            return Err(Error::invalid(format_args!("there is no vertex {cell}")));
        }
        if !seen.insert(cell) {
            return Err(Error::invalid(format_args!(
                "{} is listed twice",
                problem.vertex_name(cell)
            )));
        }
    }
    Ok(())
}
