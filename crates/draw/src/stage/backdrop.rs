//! The empty board: cells, holes, outline and coordinates.

use super::grid::{Grid, Place};
use super::{CELL, Cell, Look, MAX_LABELLED};
use crate::colour::{FAINT, GREY, INK, ORANGE, PAPER, TILE};
use crate::figure::{Anchor, Figure, Pen, Spot, rectangle};
use crate::style::Style;

/// On a larger board the chequering would only shimmer.
const MAX_CHEQUERED: usize = 128 * 128;
/// About the most coordinates along one side.
const MAX_COORDINATES: usize = 26;

impl Grid {
    pub(super) fn draw_cells(&self, figure: &mut Figure, style: &Style, look: Look) {
        let (tile, size @ [width, height]) = (style.tile_colour.unwrap_or(TILE), self.layer_size());
        for layer in 0..self.layers() {
            let corner @ [left, top] = self.corner(layer);
            figure.area(vec![rectangle(corner, size)], tile);
            if look == Look::Chequered && self.places.len() <= MAX_CHEQUERED {
                // Under the even-odd rule, every second row and every second column make the pattern.
                let rows = (0..self.rows()).step_by(2).map(|row| top + row as f32 * CELL);
                let columns = (0..self.columns()).step_by(2).map(|at| left + at as f32 * CELL);
                let mut stripes: Vec<_> =
                    rows.map(|y| rectangle([left, y], [width, CELL])).collect();
                stripes.extend(columns.map(|x| rectangle([x, top], [CELL, height])));
                let top_left =
                    self.point(self.first_of(layer)).iter().sum::<i64>() + self.rows() as i64 - 1;
                stripes.extend((top_left % 2 == 0).then(|| rectangle(corner, size)));
                figure.area(stripes, tile.mixed(tile.ink(), 0.09));
            }
        }
        figure.patches(
            self.all(Place::Added).map(|cell| self.square(cell)),
            ORANGE.mixed(PAPER, 0.25),
        );
        figure.patches(self.all(Place::Removed).map(|cell| self.square(cell)), GREY);
    }

    pub(super) fn draw_edges(&self, figure: &mut Figure, style: &Style, look: Look) {
        let is_small = self.places.len() <= MAX_LABELLED;
        for layer in (0..self.layers()).filter(|_| look == Look::Ruled && is_small) {
            let ([left, top], [width, height]) = (self.corner(layer), self.layer_size());
            let pen = Pen::new(GREY, 0.5);
            for y in (1..self.rows()).map(|row| top + row as f32 * CELL) {
                figure.line(&[[left, y], [left + width, y]], pen);
            }
            for x in (1..self.columns()).map(|column| left + column as f32 * CELL) {
                figure.line(&[[x, top], [x, top + height]], pen);
            }
        }
        // A little overlap hides the seams between absent places.
        let absent = self.all(Place::Hole).chain(self.all(Place::Outside));
        let cover =
            |cell| rectangle(self.centre(cell).map(|at| at - CELL / 2.0 - 0.5), [CELL + 1.0; 2]);
        absent.for_each(|cell| figure.area(vec![cover(cell)], PAPER));
        for centre in self
            .all(Place::Hole)
            .chain(self.all(Place::Removed))
            .filter(|_| is_small)
            .map(|cell| self.centre(cell))
        {
            Self::cross(figure, centre, 0.15 * CELL);
        }
        for layer in 0..self.layers() {
            self.outline(figure, layer);
            if style.has_coordinates() {
                self.coordinates(figure, layer);
            }
        }
        self.glue.iter().for_each(|glue| glue.draw_arrows(figure));
    }

    /// The sign of a hole.
    fn cross(figure: &mut Figure, [x, y]: Spot, arm: f32) {
        for rise in [arm, -arm] {
            figure.line(&[[x - arm, y - rise], [x + arm, y + rise]], Pen::new(FAINT, 1.5));
        }
    }

    pub(super) fn square(&self, cell: Cell) -> Vec<Spot> {
        rectangle(self.centre(cell).map(|at| at - CELL / 2.0), [CELL; 2])
    }

    fn first_of(&self, layer: usize) -> Cell {
        (layer * self.rows() * self.columns()) as Cell
    }

    fn point(&self, cell: Cell) -> Vec<i64> {
        let within = self.shape.coordinates(cell.into());
        within.iter().zip(&self.origin).map(|(at, origin)| at + origin).collect()
    }

    /// A line wherever unlike places meet.
    fn outline(&self, figure: &mut Figure, layer: usize) {
        let (rows, columns, [left, top]) = (self.rows(), self.columns(), self.corner(layer));
        let places = &self.places[self.first_of(layer) as usize..];
        let present = |[across, down]: [usize; 2]| {
            (across < columns && down < rows)
                .then(|| places[(rows - 1 - down) * columns + across])
                .filter(|place| matches!(place, Place::Cell | Place::Added | Place::Removed))
        };
        for (axis, lines, steps) in [(0, columns, rows), (1, rows, columns)] {
            for line in 0..=lines {
                let pair = |line, step| if axis == 0 { [line, step] } else { [step, line] };
                let spot = |step| {
                    let [across, down] = pair(line, step);
                    [left + across as f32 * CELL, top + down as f32 * CELL]
                };
                let mut start = None;
                for step in 0..=steps {
                    if present(pair(line.wrapping_sub(1), step)) != present(pair(line, step)) {
                        start.get_or_insert(step);
                    } else if let Some(start) = start.take() {
                        figure.line(&[spot(start), spot(step)], Pen::new(INK, 1.2));
                    }
                }
            }
        }
    }

    fn coordinates(&self, figure: &mut Figure, layer: usize) {
        let (rows, columns, first) = (self.rows(), self.columns(), self.first_of(layer));
        let ([left, top], [width, height]) = (self.corner(layer), self.layer_size());
        // Larger type on a larger board, and fewer labels to make room for it.
        let growth =
            if self.layers() > 1 { 1.0 } else { ((width * height).sqrt() / 900.0).max(1.0) };
        let size = 11.0 * growth;
        // Only moves between layers pass over the margins.
        let write = if self.layers() > 1 { Figure::sign } else { Figure::text };
        let stride = |side: usize| {
            let least = if growth > 1.0 && side > MAX_COORDINATES { growth } else { growth / 2.0 };
            let round = (0..7).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
            round.into_iter().find(|&stride| stride as f32 >= least).unwrap_or(side)
        };
        let shown = |side: usize| {
            let stride = stride(side);
            (0..side).filter(move |at| (at + 1) % stride == 0 || (*at == 0 && stride > 2))
        };
        for row in shown(rows) {
            let at = [left - 0.6 * size, self.centre(first + (row * columns) as Cell)[1]];
            write(
                figure,
                &(self.origin[0] + row as i64 + 1).to_string(),
                at,
                size,
                Anchor::End,
                GREY,
            );
        }
        for column in shown(columns) {
            let at = [self.centre(first + column as Cell)[0], top + height + size];
            write(
                figure,
                &column_name(self.origin[1] + column as i64),
                at,
                size,
                Anchor::Middle,
                GREY,
            );
        }
        let further: Vec<_> =
            self.point(first)[2..].iter().map(|at| (at + 1).to_string()).collect();
        if !further.is_empty() {
            let name = format!("layer {}", further.join("."));
            write(figure, &name, [left + width / 2.0, top - 12.0], 12.0, Anchor::Middle, GREY);
        }
    }
}

/// `a` for 0, and `-a` for the column before it.
fn column_name(column: i64) -> String {
    let (mut name, mut rest) = (String::new(), if column < 0 { -column - 1 } else { column });
    while rest >= 0 {
        name.insert(0, char::from(b'a' + (rest % 26) as u8));
        rest = rest / 26 - 1;
    }
    if column < 0 { format!("-{name}") } else { name }
}
