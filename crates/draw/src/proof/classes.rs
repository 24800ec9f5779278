//! Which cells of a proof get which symbol and colour, and what the legend says of them.

use std::collections::HashSet;

use leaper_check::{Mark, Refutation, Role};
use leaper_graph::{Graph, Problem, Vertex};

use crate::Result;
use crate::colour::{BLUE, Colour, GREEN, INK, ORANGE, PAPER, PURPLE, SKY, VERMILION, YELLOW};

/// Neighbours in this order differ in brightness as well as in hue.
const PALETTE: [Colour; 7] = [BLUE, YELLOW, VERMILION, SKY, GREEN, ORANGE, PURPLE];
const DARK: Colour = Colour::hex(0x9aa7b4);
/// Further pieces of a cut share one class.
const MAX_PIECES: usize = 8;

pub(super) struct Class {
    pub(super) symbol: String,
    pub(super) colour: Colour,
    pub(super) meaning: String,
    pub(super) cells: Vec<Vertex>,
}

impl Class {
    fn new(symbol: impl Into<String>, colour: Colour, meaning: &str, cells: Vec<Vertex>) -> Self {
        let count = format!("{} cell{}", cells.len(), if cells.len() == 1 { "" } else { "s" });
        let meaning = if meaning.is_empty() { count } else { format!("{count}: {meaning}") };
        Self { symbol: symbol.into(), colour, meaning, cells }
    }
}

pub(super) fn of(proof: &Refutation, problem: &Problem) -> Result<Vec<Class>> {
    let marks = proof.marks();
    let mut classes = match marks.first().map(|mark| mark.role) {
        Some(Role::Letter(_)) => lettered(marks),
        None if proof.used_moves().is_empty() => colours(&problem.outline(&Default::default())?),
        _ => by_role(proof, problem)?,
    };
    let ends: Vec<Vertex> = problem.from().into_iter().chain(problem.to()).collect();
    classes.push(Class::new("E", PAPER.mixed(GREEN, 0.4), "given as an end", ends));
    classes.retain(|class| !class.cells.is_empty());
    Ok(classes)
}

/// A person's own letters, each with the parts that all its cells play.
fn lettered(marks: &[Mark]) -> Vec<Class> {
    let sets: Vec<HashSet<&Vertex>> =
        marks.iter().map(|mark| mark.cells.iter().collect()).collect();
    let class = |(mark, &colour): (&Mark, &Colour)| {
        let Role::Letter(letter) = mark.role else { return None };
        let holds = |(_, set): &(_, &HashSet<_>)| mark.cells.iter().all(|cell| set.contains(cell));
        let (mut parts, mut loops, mut halves) = (Vec::new(), 0, 0);
        for (other, set) in marks.iter().zip(&sets) {
            let number = match other.role {
                Role::Loop(_) => &mut loops,
                Role::Alternate => &mut halves,
                _ => &mut 0,
            };
            *number += 1;
            parts.extend(holds(&(other, set)).then(|| meaning(other.role, *number)).flatten());
        }
        Some(Class::new(letter, colour, &parts.join("; "), mark.cells.clone()))
    };
    marks.iter().zip(PALETTE.iter().cycle()).filter_map(class).collect()
}

/// `number` tells a set from others of its kind.
fn meaning(role: Role, number: usize) -> Option<String> {
    Some(match role {
        Role::Cut => "taken out".to_owned(),
        Role::Weight(weight) => format!("weight {}", signed(weight)),
        Role::Loop(1) => format!("in set {number}, which may not close into a loop"),
        Role::Loop(times) => format!("in set {number}, which may not close into a loop (×{times})"),
        Role::Alternate => format!("in half {number}, which holds no move"),
        Role::Fault => "where the tour fails".to_owned(),
        _ => return None,
    })
}

fn signed(weight: i64) -> String {
    format!("{weight:+}").replace('-', "−")
}

/// A to Z, and then numbers.
fn letter(index: usize) -> String {
    ('A'..='Z').nth(index).map_or_else(|| format!("#{}", index + 1), String::from)
}

fn by_role(proof: &Refutation, problem: &Problem) -> Result<Vec<Class>> {
    let weights = proof.marks().iter().filter_map(|mark| match mark.role {
        Role::Weight(weight) => Some(weight.unsigned_abs()),
        _ => None,
    });
    let heaviest = weights.max().unwrap_or(1).max(1) as f32;
    let (mut classes, mut sets) = (Vec::new(), 0);
    for mark in proof.marks() {
        let (cells, text) = (mark.cells.clone(), meaning(mark.role, sets + 1).unwrap_or_default());
        let colour = PALETTE[(sets + 2) % PALETTE.len()];
        match mark.role {
            Role::Cut => {
                classes.push(Class::new("X", BLUE, &text, cells));
                classes.extend(pieces(
                    &problem.outline(&Default::default())?,
                    &mark.cells,
                    proof.dropped_moves(),
                ));
            }
            Role::Weight(weight) => {
                let strength = 0.35 + 0.65 * weight.unsigned_abs() as f32 / heaviest;
                let colour = PAPER.mixed(if weight > 0 { YELLOW } else { BLUE }, strength);
                classes.push(Class::new(signed(weight), colour, &text, cells));
            }
            Role::Loop(_) => classes.push(Class::new(letter(sets), colour, &text, cells)),
            Role::Alternate => {
                let sides =
                    problem.outline(&Default::default())?.two_colouring().unwrap_or_default();
                let is_dark = |&cell: &Vertex| sides.get(cell as usize) == sides.first();
                let (dark, light) = cells.into_iter().partition(is_dark);
                let symbol = letter(sets);
                classes.push(Class::new(&symbol, BLUE, &format!("dark, {text}"), dark));
                classes.push(Class::new(
                    symbol.to_lowercase(),
                    YELLOW,
                    &format!("light, {text}"),
                    light,
                ));
            }
            Role::Fault if let Some(missed) = super::moves::missed(proof) => {
                classes.push(Class::new(
                    "!",
                    YELLOW,
                    "missed by the moves that finish too soon",
                    missed,
                ));
            }
            _ => classes.push(Class::new("!", VERMILION, &text, cells)),
        }
        sets += usize::from(matches!(mark.role, Role::Loop(_) | Role::Alternate));
    }
    Ok(classes)
}

/// The two colours that every move joins, if there are such.
fn colours(graph: &Graph) -> Vec<Class> {
    let Some(sides) = graph.two_colouring() else { return Vec::new() };
    let (dark, light) = graph.vertices().partition(|&cell| sides[cell as usize] == sides[0]);
    vec![Class::new("", DARK, "dark", dark), Class::new("", PAPER, "light", light)]
}

/// What the other cells fall into when these are taken out.
fn pieces(graph: &Graph, cut: &[Vertex], dropped: &[[Vertex; 2]]) -> Vec<Class> {
    let dropped: HashSet<_> = dropped.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).collect();
    let mut is_seen = vec![false; graph.vertex_count()];
    cut.iter().for_each(|&cell| is_seen[cell as usize] = true);
    let (mut singles, mut larger) = (Vec::new(), Vec::new());
    for start in graph.vertices() {
        if std::mem::replace(&mut is_seen[start as usize], true) {
            continue;
        }
        let (mut piece, mut done) = (vec![start], 0);
        while let Some(&cell) = piece.get(done) {
            let next = graph.neighbours(cell).iter().filter(|&&to| !dropped.contains(&[cell, to]));
            piece.extend(next.filter(|&&to| !std::mem::replace(&mut is_seen[to as usize], true)));
            done += 1;
        }
        if piece.len() == 1 { singles.push(start) } else { larger.push(piece) }
    }
    larger.sort_by_key(|piece| std::cmp::Reverse(piece.len()));
    let rest = larger.split_off(larger.len().min(MAX_PIECES));
    let tints = [DARK, ORANGE, SKY, GREEN, PURPLE, VERMILION].map(|hue| hue.mixed(PAPER, 0.55));
    let named = larger.into_iter().zip(tints.into_iter().cycle()).zip('a'..);
    let mut classes = vec![Class::new("o", YELLOW, "each a piece by itself", singles)];
    classes.extend(named.map(|((cells, tint), name)| Class::new(name, tint, "one piece", cells)));
    let others = format!("{} more pieces", rest.len());
    classes.push(Class::new("*", INK.mixed(PAPER, 0.6), &others, rest.concat()));
    classes
}
