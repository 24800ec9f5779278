//! Shapes and text, as every writer takes them. y grows downwards.

use std::sync::Arc;

use crate::colour::{Colour, PAPER};
use crate::font;

pub(crate) type Spot = [f32; 2];

/// Longer lines are cut up, since XML readers limit an attribute and rasterisers slow down.
const MAX_LINE_SPOTS: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pen {
    pub(crate) colour: Colour,
    pub(crate) width: f32,
}

impl Pen {
    pub(crate) const fn new(colour: Colour, width: f32) -> Self {
        Self { colour, width }
    }
}

/// When a line is drawn in an animation that repeats.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timing {
    pub(crate) seconds: f32,
    /// Shares of the whole time.
    pub(crate) from: f32,
    pub(crate) to: f32,
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    /// Polygons, filled by the even-odd rule.
    Area {
        outlines: Vec<Vec<Spot>>,
        colour: Colour,
    },
    Disc {
        centre: Spot,
        radius: f32,
        colour: Colour,
    },
    Line {
        spots: Vec<Spot>,
        pen: Pen,
        timing: Option<Timing>,
    },
    /// `at` is on the baseline.
    Text {
        text: String,
        at: Spot,
        size: f32,
        anchor: Anchor,
        colour: Colour,
    },
    /// Each coordinate is multiplied by its `flip` of ±1, and then shifted.
    Part {
        figure: Arc<Figure>,
        shift: Spot,
        flip: Spot,
    },
}

/// Items from the back to the front, and a box that grows to hold them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Figure {
    pub(crate) items: Vec<Item>,
    /// These go in front of all the items, once the figure is placed.
    signs: Vec<Item>,
    corners: Option<[Spot; 2]>,
}

/// Where a figure's spots lie on a page: each coordinate is scaled, and then shifted.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub(crate) scale: Spot,
    shift: Spot,
}

impl View {
    /// For a page of this width, with y upwards from its bottom left corner.
    pub(crate) fn upright(figure: &Figure, width: f32) -> Self {
        let ([[left, _], [_, bottom]], scale) = (figure.corners(), width / figure.size()[0]);
        Self { scale: [scale, -scale], shift: [-left * scale, bottom * scale] }
    }

    pub(crate) fn spot(self, spot: Spot) -> Spot {
        [0, 1].map(|axis| spot[axis] * self.scale[axis] + self.shift[axis])
    }

    pub(crate) fn length(self, length: f32) -> f32 {
        length * self.scale[0].abs()
    }
}

pub(crate) fn rectangle([x, y]: Spot, [width, height]: Spot) -> Vec<Spot> {
    vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
}

pub(crate) fn length(spots: &[Spot]) -> f32 {
    spots.windows(2).map(|pair| (pair[1][0] - pair[0][0]).hypot(pair[1][1] - pair[0][1])).sum()
}

/// A line in stretches of a size that is easy to handle, each starting where the last ended.
pub(crate) fn stretches(spots: &[Spot]) -> impl Iterator<Item = &[Spot]> {
    let starts = (0..spots.len().saturating_sub(1)).step_by(MAX_LINE_SPOTS - 1);
    starts.map(|start| &spots[start..spots.len().min(start + MAX_LINE_SPOTS)])
}

impl Figure {
    /// Top left and bottom right.
    pub(crate) fn corners(&self) -> [Spot; 2] {
        self.corners.unwrap_or_default()
    }

    pub(crate) fn size(&self) -> Spot {
        let [least, most] = self.corners();
        [most[0] - least[0], most[1] - least[1]]
    }

    /// Grows the box to hold all within `margin` of a spot.
    pub(crate) fn reach(&mut self, spot: Spot, margin: f32) {
        let [least, most] = self.corners.get_or_insert([spot; 2]);
        for axis in 0..2 {
            least[axis] = least[axis].min(spot[axis] - margin);
            most[axis] = most[axis].max(spot[axis] + margin);
        }
    }

    pub(crate) fn area(&mut self, outlines: Vec<Vec<Spot>>, colour: Colour) {
        outlines.iter().flatten().for_each(|&spot| self.reach(spot, 0.0));
        self.items.extend((!outlines.is_empty()).then_some(Item::Area { outlines, colour }));
    }

    /// Areas that do not overlap, in any number.
    pub(crate) fn patches(&mut self, outlines: impl Iterator<Item = Vec<Spot>>, colour: Colour) {
        let mut outlines = outlines.peekable();
        while outlines.peek().is_some() {
            self.area(outlines.by_ref().take(MAX_LINE_SPOTS).collect(), colour);
        }
    }

    pub(crate) fn disc(&mut self, centre: Spot, radius: f32, colour: Colour) {
        self.reach(centre, radius);
        self.items.push(Item::Disc { centre, radius, colour });
    }

    pub(crate) fn line(&mut self, spots: &[Spot], pen: Pen) {
        stretches(spots).for_each(|stretch| self.timed_line(stretch, pen, None));
    }

    pub(crate) fn dashes(&mut self, [from, to]: [Spot; 2], pen: Pen) {
        let pieces = 2 * (length(&[from, to]) / (6.0 * pen.width)).clamp(1.0, 100.0) as usize + 1;
        let along = |piece: usize| {
            [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * piece as f32 / pieces as f32)
        };
        (0..pieces).step_by(2).for_each(|piece| self.line(&[along(piece), along(piece + 1)], pen));
    }

    pub(crate) fn timed_line(&mut self, spots: &[Spot], pen: Pen, timing: Option<Timing>) {
        spots.iter().for_each(|&spot| self.reach(spot, pen.width / 2.0));
        self.items.push(Item::Line { spots: spots.to_vec(), pen, timing });
    }

    pub(crate) fn frame(&mut self, corner: Spot, size: Spot, pen: Pen) {
        self.line(&[rectangle(corner, size), vec![corner]].concat(), pen);
    }

    /// One line of text, whose digits are centred on the height of `at`.
    pub(crate) fn text(&mut self, text: &str, at: Spot, size: f32, anchor: Anchor, colour: Colour) {
        let text = text.replace(char::is_control, " ");
        let width = size * font::width(&text);
        let left = anchor.left(at[0], width);
        self.reach([left, at[1] - 0.6 * size], 0.0);
        self.reach([left + width, at[1] + 0.6 * size], 0.0);
        let at = [at[0], at[1] + font::MIDDLE * size];
        self.items.push(Item::Text { text, at, size, anchor, colour });
    }

    /// Text on a plate of its own, which hides any line that is drawn there, before or after.
    pub(crate) fn sign(&mut self, text: &str, at: Spot, size: f32, anchor: Anchor, colour: Colour) {
        let (first, width, rim) = (self.items.len(), size * font::width(text), 0.15 * size);
        let corner = [anchor.left(at[0], width) - rim, at[1] - 0.6 * size];
        self.area(vec![rectangle(corner, [width + 2.0 * rim, 1.2 * size])], PAPER);
        self.text(text, at, size, anchor, colour);
        self.signs.extend(self.items.drain(first..));
    }

    /// Centred text, made smaller than `size` if it would be wider than `room`.
    pub(crate) fn label(&mut self, text: &str, at: Spot, size: f32, room: f32, colour: Colour) {
        if !text.is_empty() {
            self.text(text, at, size.min(room / font::width(text)), Anchor::Middle, colour);
        }
    }

    pub(crate) fn part(&mut self, figure: impl Into<Arc<Self>>, shift: Spot, flip: Spot) {
        let figure = figure.into();
        for corner in figure.corners() {
            self.reach([0, 1].map(|axis| corner[axis] * flip[axis] + shift[axis]), 0.0);
        }
        self.items.push(Item::Part { figure, shift, flip });
    }

    /// Adds another figure with its top left corner here.
    pub(crate) fn place(&mut self, mut figure: Self, [x, y]: Spot) {
        figure.items.append(&mut figure.signs);
        let [[left, top], _] = figure.corners();
        // Whole units keep the cells' edges on whole pixels.
        self.part(figure, [(x - left).round(), (y - top).round()], [1.0; 2]);
    }

    /// Visits every item that is no part, from the back to the front.
    pub(crate) fn each<E>(
        &self,
        view: View,
        visit: &mut impl FnMut(&Item, View) -> Result<(), E>,
    ) -> Result<(), E> {
        self.items.iter().try_for_each(|item| match item {
            Item::Part { figure, shift, flip } => {
                let scale = [0, 1].map(|axis| view.scale[axis] * flip[axis]);
                figure.each(View { scale, shift: view.spot(*shift) }, visit)
            }
            _ => visit(item, view),
        })
    }

    /// Turns every colour to the grey that is as bright.
    pub(crate) fn drain_colours(&mut self) {
        // The tiles of a tessellation share one figure, and go on doing so.
        let mut last: Option<(*const Self, Arc<Self>)> = None;
        for item in &mut self.items {
            match item {
                Item::Area { colour, .. }
                | Item::Disc { colour, .. }
                | Item::Text { colour, .. }
                | Item::Line { pen: Pen { colour, .. }, .. } => *colour = colour.grey(),
                Item::Part { figure, .. } => match &last {
                    Some((old, new)) if *old == Arc::as_ptr(figure) => *figure = new.clone(),
                    _ => {
                        let old = Arc::as_ptr(figure);
                        Arc::make_mut(figure).drain_colours();
                        last = Some((old, figure.clone()));
                    }
                },
            }
        }
    }

    /// Figures one below another, centred. Empty ones take no room.
    pub(crate) fn column(figures: impl IntoIterator<Item = Self>, gap: f32) -> Self {
        let (mut column, mut top) = (Self::default(), 0.0);
        for figure in figures.into_iter().filter(|figure| !figure.items.is_empty()) {
            let [width, height] = figure.size();
            column.place(figure, [-width / 2.0, top]);
            top += height + gap;
        }
        column
    }
}

impl Anchor {
    /// Where text of this width starts, if it is anchored at `x`.
    pub(crate) fn left(self, x: f32, width: f32) -> f32 {
        match self {
            Self::Start => x,
            Self::Middle => x - width / 2.0,
            Self::End => x - width,
        }
    }
}
