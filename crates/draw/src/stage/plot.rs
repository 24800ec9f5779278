//! Where the vertices of a graph stand: at their coordinates, in a layout, or else in a circle.

use std::collections::HashMap;
use std::f32::consts::TAU;

use leaper_graph::{Control, Problem, Vertex};

use super::{CELL, Cell};
use crate::colour::{Colour, FAINT, GREY, TILE};
use crate::figure::{Anchor, Figure, Pen, Spot};
use crate::style::Style;
use crate::{Error, Result};

const MAX_VERTICES: u64 = 5000;
const MAX_EDGES: usize = 20_000;
const RADIUS: f32 = 0.47 * CELL;
/// The usual distance from a vertex to the nearest.
const SPACING: f32 = 1.7 * CELL;
/// A layout is given up for the circle if it puts two vertices closer than this share of that.
const CROWDED: f32 = 0.3;
const MAX_EXTENT: f64 = 2000.0 * CELL as f64;

pub(crate) struct Plot {
    pub(super) centres: Vec<Spot>,
    /// If they stand in a circle, its radius.
    circle: Option<f32>,
    /// Of a vertex.
    radius: f32,
    names: Vec<String>,
    edges: Vec<[Vertex; 2]>,
    is_directed: bool,
}

/// Points as spots, and the distance between the two that are closest.
fn scaled(points: &[[f64; 2]]) -> Option<(Vec<Spot>, f32)> {
    let gap = |a: &[f64; 2], b: &[f64; 2]| (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2);
    let nearest = |own: usize| {
        let others = points[..own].iter().chain(&points[own + 1..]);
        others.map(|other| gap(&points[own], other)).reduce(f64::min).map(f64::sqrt)
    };
    let mut gaps: Vec<f64> = (0..points.len()).map(nearest).collect::<Option<_>>()?;
    gaps.sort_by(f64::total_cmp);
    let usual = gaps.get(gaps.len() / 2).filter(|&&gap| gap > 0.0)?;
    let extent = points.iter().map(|it| gap(it, &points[0])).fold(0.0, f64::max).sqrt();
    let scale = (f64::from(SPACING) / usual).min(MAX_EXTENT / extent);
    let spot = |point: &[f64; 2]| {
        [point[0] - points[0][0], points[0][1] - point[1]].map(|at| (at * scale).round() as f32)
    };
    Some((points.iter().map(spot).collect(), (gaps[0] * scale) as f32))
}

/// The point that a name such as `(2,3)` spells.
fn point_named(name: &str) -> Option<[f64; 2]> {
    let (x, y) = name.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
    Some([x.parse().ok()?, y.parse().ok()?])
        .filter(|point| point.iter().all(|at: &f64| at.abs() < 1e100))
}

impl Plot {
    /// In a circle, the vertices begin with those of `first`.
    pub(super) fn new(problem: &Problem, first: &[Vertex]) -> Result<Self> {
        let graph = problem.outline(&Control::default())?;
        if problem.vertex_count() > MAX_VERTICES || graph.edge_count() > MAX_EDGES {
            return Err(Error::TooLarge(format!(
                "a graph is drawn with at most {MAX_VERTICES} vertices and {MAX_EDGES} edges"
            )));
        }
        let names: Vec<_> = graph.vertices().map(|vertex| problem.vertex_name(vertex)).collect();
        let named = names.iter().map(|name| point_named(name)).collect::<Option<Vec<_>>>();
        let count = graph.vertex_count();
        let circle = (1.5 * CELL * count as f32 / TAU).max(2.0 * CELL);
        let mut centres = vec![[0.0; 2]; count];
        let others = graph.vertices().filter(|vertex| !first.contains(vertex));
        for (place, vertex) in first.iter().copied().chain(others).enumerate() {
            let (sine, cosine) = (TAU * place as f32 / count as f32).sin_cos();
            centres[vertex as usize] = [circle * sine, -circle * cosine].map(f32::round);
        }
        let (edges, is_directed) = (problem.moves(&Control::default())?, problem.is_directed());
        let mut plot =
            Self { centres, circle: Some(circle), radius: RADIUS, names, edges, is_directed };
        let laid_out =
            || scaled(&graph.layout()).filter(|&(_, closest)| closest >= CROWDED * SPACING);
        plot.place(named.as_deref().and_then(scaled).or_else(laid_out));
        Ok(plot)
    }

    /// Takes the coordinates of a graph, if it has any and has these vertices.
    pub(crate) fn locate(&mut self, problem: &Problem) {
        let given = problem.named_graph().map_or(&[][..], |graph| graph.coordinates());
        let by_name: HashMap<_, _> =
            (0..).map(|vertex| problem.vertex_name(vertex)).take(given.len()).zip(given).collect();
        let points = self.names.iter().map(|name| by_name.get(name).map(|&&point| point));
        self.place(points.collect::<Option<Vec<_>>>().as_deref().and_then(scaled));
    }

    fn place(&mut self, spots: Option<(Vec<Spot>, f32)>) {
        if let Some((centres, closest)) = spots {
            (self.centres, self.circle, self.radius) =
                (centres, None, (0.4 * closest).clamp(6.0, 0.7 * RADIUS));
        }
    }

    pub(super) fn draw(&self, figure: &mut Figure, style: &Style, fills: &[(Colour, &[Cell])]) {
        for edge in &self.edges {
            let ends = edge.map(|vertex| self.centres[vertex as usize]);
            figure.line(&ends, Pen::new(FAINT, 1.0));
            if self.is_directed {
                self.draw_arrow(figure, ends);
            }
        }
        for ((&centre, name), away) in self.centres.iter().zip(&self.names).zip(self.open_sides()) {
            figure.disc(centre, self.radius + 1.0, GREY);
            figure.disc(centre, self.radius, style.tile_colour.unwrap_or(TILE));
            let at =
                [0, 1].map(|axis| centre[axis] + away[axis] * (self.radius + [4.0, 10.0][axis]));
            let anchor = match away[0] {
                ..-0.2 => Anchor::End,
                0.2.. => Anchor::Start,
                _ => Anchor::Middle,
            };
            if style.has_coordinates() {
                figure.sign(name, at, 12.0, anchor, GREY);
            }
        }
        for (colour, cells) in fills {
            cells
                .iter()
                .for_each(|&cell| figure.disc(self.centres[cell as usize], self.radius, *colour));
        }
    }

    /// For each vertex, the direction in which its name is furthest from its edges.
    fn open_sides(&self) -> Vec<Spot> {
        if let Some(circle) = self.circle {
            return self.centres.iter().map(|centre| centre.map(|at| at / circle)).collect();
        }
        // Of equals, the first is taken.
        let sides = [7, 1, 5, 3, 0, 4, 6, 2].map(|eighths| (TAU * eighths as f32 / 8.0).sin_cos());
        let mut nearness = vec![[i32::MIN; 8]; self.centres.len()];
        for [own, other] in self.edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            let [dx, dy] = [0, 1]
                .map(|axis| self.centres[other as usize][axis] - self.centres[own as usize][axis]);
            for (nearest, (y, x)) in nearness[own as usize].iter_mut().zip(sides) {
                *nearest = (*nearest).max((10.0 * (x * dx + y * dy) / dx.hypot(dy)).round() as i32);
            }
        }
        let best =
            |nearness: &[i32; 8]| sides[(0..8).min_by_key(|&side| nearness[side]).unwrap_or(0)];
        nearness.iter().map(best).map(|(y, x)| [x, y]).collect()
    }

    /// The head of an arc, at the rim of the vertex to which it leads.
    fn draw_arrow(&self, figure: &mut Figure, [from, to]: [Spot; 2]) {
        let length = (to[0] - from[0]).hypot(to[1] - from[1]).max(1.0);
        let [dx, dy] = [0, 1].map(|axis| (from[axis] - to[axis]) / length);
        let corner = |[back, aside]: Spot| {
            let back = back + self.radius;
            [to[0] + back * dx + aside * dy, to[1] + back * dy - aside * dx]
        };
        figure.area(vec![[[1.0, 0.0], [12.0, 5.0], [12.0, -5.0]].map(corner).into()], GREY);
    }
}
