//! A proof as coloured boards with a legend.
//!
//! Every class of cells has a symbol as well as a colour, so nothing is lost in greyscale.
//! Classes that overlap go on boards of their own.

mod classes;
mod moves;

use leaper_check::{Refutation, Role};

use self::classes::Class;
use self::moves::{Moves, Part};
use crate::Result;
use crate::colour::{GREY, INK, PAPER};
use crate::figure::{Anchor, Figure, Pen, Spot, rectangle};
use crate::layout;
use crate::stage::{CELL, Look, MAX_LABELLED, Stage, restated};
use crate::style::Style;
use crate::subject::sentence;

const MAX_BOARDS: usize = 12;
const MAX_LEGEND_ROWS: usize = 30;

pub(crate) struct Diagram {
    pub(crate) stage: Stage,
    /// There is at least one.
    boards: Vec<Vec<Class>>,
    /// The classes for which no board had room.
    omitted: usize,
    moves: Vec<Moves>,
}

impl Diagram {
    pub(crate) fn new(proof: &Refutation) -> Result<Self> {
        let problem = restated(proof.problem())?;
        let stage = Stage::new(&problem, &[])?;
        let (mut boards, mut omitted) = (vec![(Vec::new(), vec![false; stage.len()])], 0);
        for mut class in classes::of(proof, &problem)? {
            class.cells = Stage::cells(&problem, &class.cells);
            let has_room = |taken: &[bool]| class.cells.iter().all(|&cell| !taken[cell as usize]);
            let board =
                boards.iter().position(|(_, taken)| has_room(taken)).unwrap_or(boards.len());
            if board == MAX_BOARDS {
                omitted += 1;
                continue;
            }
            if board == boards.len() {
                boards.push((Vec::new(), vec![false; stage.len()]));
            }
            let (classes, taken) = &mut boards[board];
            class.cells.iter().for_each(|&cell| taken[cell as usize] = true);
            classes.push(class);
        }
        let mut moves = moves::of(proof);
        for end in moves.iter_mut().flat_map(|it| &mut it.moves).flatten() {
            *end = Stage::cell(&problem, *end);
        }
        let boards = boards.into_iter().map(|(classes, _)| classes).collect();
        Ok(Self { stage, boards, omitted, moves })
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.stage.len() * self.boards.len()
    }

    /// The claim on one line, then the checker's account, then what the picture leaves out.
    pub(crate) fn argument(&self, proof: &Refutation) -> String {
        let mut sentences = Vec::new();
        if proof.marks().iter().any(|mark| matches!(mark.role, Role::Weight(_))) {
            sentences.push("A move weighs as much as its two cells together.".to_owned());
        }
        sentences.extend(proof.sentences());
        if proof.cases() > 1 {
            sentences.push(format!("The first of the {} cases is shown.", proof.cases()));
        }
        if self.omitted > 0 {
            sentences.push(format!("Further sets, which are not shown: {}.", self.omitted));
        }
        format!("{}\n{}", sentence(proof.claim()), sentences.join(" "))
    }

    pub(crate) fn draw(&self, style: &Style) -> Figure {
        let pen = style.pen(self.stage.len());
        let boards: Vec<_> =
            self.boards.iter().map(|classes| self.board(classes, style, pen)).collect();
        let columns = layout::fitting_columns(&boards);
        let boards = layout::rows(boards, columns, 0.6 * CELL);
        let growth = layout::growth(&boards);
        Figure::column([boards, self.legend(pen, growth)], 12.0 * growth)
    }

    fn board(&self, classes: &[Class], style: &Style, pen: Pen) -> Figure {
        let fills: Vec<_> = classes.iter().map(|class| (class.colour, &class.cells[..])).collect();
        let style = Style { tile_colour: style.tile_colour.or(Some(PAPER)), ..style.clone() };
        let mut figure = self.stage.backdrop(&style, &fills, Look::Ruled);
        for all @ Moves { part, moves, .. } in &self.moves {
            let pen = all.pen(pen);
            for &ends in moves {
                self.stage.pieces(ends, |piece| stroke(&mut figure, piece, *part, pen));
            }
            for &cell in moves.iter().flatten().filter(|_| self.stage.len() <= MAX_LABELLED) {
                figure.disc(self.stage.centre(cell), pen.width + 0.7, pen.colour);
            }
        }
        if self.stage.len() > MAX_LABELLED {
            return figure;
        }
        for class in classes {
            for centre in class.cells.iter().map(|&cell| self.stage.centre(cell)) {
                if !self.moves.is_empty() {
                    // Keeps the lines off the symbol.
                    figure.disc(centre, 0.28 * CELL, class.colour);
                }
                figure.label(&class.symbol, centre, 17.0, 0.7 * CELL, class.colour.ink());
            }
        }
        figure
    }

    fn legend(&self, pen: Pen, growth: f32) -> Figure {
        let (mut figure, side, size) = (Figure::default(), 20.0 * growth, 12.5 * growth);
        let mut rows = 0.0;
        let mut explain = |figure: &mut Figure, meaning: &str| {
            let top = 1.2 * side * rows;
            figure.text(meaning, [1.4 * side, top + side / 2.0], size, Anchor::Start, INK);
            rows += 1.0;
            top
        };
        let classes: Vec<&Class> = self.boards.iter().flatten().collect();
        for class in classes.iter().take(MAX_LEGEND_ROWS) {
            let top = explain(&mut figure, &class.meaning);
            figure.area(vec![rectangle([0.0, top], [side; 2])], class.colour);
            figure.frame([0.0, top], [side; 2], Pen::new(GREY, 0.5));
            let centre = [side / 2.0, top + side / 2.0];
            figure.label(&class.symbol, centre, size, 0.85 * side, class.colour.ink());
        }
        if classes.len() > MAX_LEGEND_ROWS {
            explain(&mut figure, &format!("and {} more", classes.len() - MAX_LEGEND_ROWS));
        }
        for all @ Moves { part, meaning, .. } in self.moves.iter().rev() {
            let middle = explain(&mut figure, meaning) + side / 2.0;
            stroke(&mut figure, [[0.0, middle], [side, middle]], *part, all.pen(pen));
        }
        figure
    }
}

fn stroke(figure: &mut Figure, ends: [Spot; 2], part: Part, pen: Pen) {
    match part {
        Part::Lost => figure.dashes(ends, pen),
        // A hollow line is told from a solid one without its colour.
        Part::Supposed => {
            figure.line(&ends, pen);
            figure.line(&ends, Pen::new(PAPER, 0.3 * pen.width));
        }
        _ => figure.line(&ends, pen),
    }
}
