//! A board to be filled in by hand: empty, or with a puzzle's clues and conditions.

use leaper_graph::Problem;

use crate::colour::{GREY, TILE};
use crate::figure::{Figure, Pen};
use crate::stage::{CELL, Cell, Look, MAX_LABELLED, Stage};
use crate::style::Style;
use crate::{Error, Result};

pub(crate) struct Sheet {
    pub(crate) stage: Stage,
    numbers: Vec<(u64, Cell)>,
    used: Vec<[Cell; 2]>,
    avoided: Vec<[Cell; 2]>,
}

impl Sheet {
    pub(crate) fn new(problem: &Problem) -> Result<Self> {
        if problem.clues().len() > MAX_LABELLED {
            return Err(Error::too_large(format_args!("a sheet has at most {MAX_LABELLED} clues")));
        }
        let cell = |vertex| Stage::cell(problem, vertex);
        let ends = [(1, problem.from()), (problem.vertex_count(), problem.to())];
        let ends = ends.into_iter().filter_map(|(number, end)| Some((number, end?)));
        let numbers = ends
            .filter(|end| !problem.clues().contains(end))
            .chain(problem.clues().iter().copied());
        Ok(Self {
            stage: Stage::new(problem, &[])?,
            numbers: numbers.map(|(number, vertex)| (number, cell(vertex))).collect(),
            used: problem.used().iter().map(|ends| ends.map(cell)).collect(),
            avoided: problem.avoided().iter().map(|ends| ends.map(cell)).collect(),
        })
    }

    pub(crate) fn draw(&self, style: &Style) -> Figure {
        let (mut figure, pen) =
            (self.stage.backdrop(style, &[], Look::Chequered), style.pen(self.stage.len()));
        self.stage.draw_moves(&mut figure, &self.used, pen);
        for &ends in &self.avoided {
            self.stage.pieces(ends, |piece| figure.dashes(piece, Pen::new(GREY, 0.6 * pen.width)));
        }
        let tile = style.tile_colour.unwrap_or(TILE);
        for &(number, cell) in &self.numbers {
            let centre = self.stage.centre(cell);
            if !(self.used.is_empty() && self.avoided.is_empty()) {
                figure.disc(centre, 0.32 * CELL, tile);
            }
            figure.label(&number.to_string(), centre, 19.0, 0.8 * CELL, tile.ink());
        }
        figure
    }
}
