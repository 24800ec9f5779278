//! Predicts the bytes of each layer and the seconds of each stage.
//!
//! It refines the model that orders the links: patterns are counted by their number of ends, and
//! the choices are spread over their pairings. That can be out by a factor of three, so the large
//! layers of a long count are measured by a `survey` instead. The constants are fitted to knight's
//! boards from 8x8 to 9x10, on one core of a current server.

use leaper_graph::{Control, Error, Vertex};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::orbits::LeaderTest;
use super::survey::survey;
use super::windows::Windows;
use crate::order::size::{Model, Size};
use crate::pairing::{MAX_TABLED_ENDS, pairings};
use crate::store::block::{HEADER_BYTES, count_width, rank_width};
use crate::store::tight::{self, TIGHT_HEADER_BYTES};

/// The share of patterns in which two colours need equally many links.
const BALANCED: f64 = 0.24;
/// The share of choices that close no short cycle and leave every cell ahead its two links.
const VIABLE: f64 = 0.18;
/// The model gives an apex's links about so many times too much choice.
const APEX_EXCESS: f64 = 100.0;
/// At one cell of a flat board, with a few links that are no steps.
const MOST_FLAT_LINKS: usize = 8;
/// How gently the choices give way to the room that they fill.
const SOFTNESS: f64 = 0.39;
/// The largest count of a block has about so many more bits than the mean.
const SPREAD_BITS: f64 = 4.5;
/// The seconds for a block and for a word of a state: to pass a link, and to be stored or loaded.
const LINK_SECONDS: [f64; 2] = [4.2e-8, 1.4e-9];
const STOP_SECONDS: [f64; 2] = [3e-7, 1.7e-9];
/// To join a state that has tables. It doubles with each further pair of ends.
const JOIN_SECONDS: f64 = 2.6e-8;
/// Where blocks hold less than this share of the states, two more ends thin them by that factor.
const RARE: f64 = 0.01;
const THINNING: f64 = 0.35;
/// One block is made from about so many of its size.
const BLOCKS_AT_ONCE: f64 = 3.0;
/// Keeps the forecast finite where the model overflows.
const MAX_BITS: f64 = 1e6;
const LEADER_TRIALS: u32 = 256;
/// The searches of a survey: for each predicted second, at least and at most.
const SEARCHES: [f64; 3] = [30.0, 500.0, 4000.0];
/// Smaller shares of the largest layer are not surveyed, nor are any but so many last layers.
const SURVEYED_SHARE: f64 = 0.02;
const SURVEYED_LAYERS: usize = 32;
/// A count is refused with no survey if the model gives it so many times its room. Beyond so many
/// bytes the searches would take minutes.
const DOUBT: f64 = 3.0;
const MAX_SURVEYED_BYTES: f64 = 1e12;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Forecast {
    /// Of the layer that the stage stores, with and without tight blocks.
    pub(crate) tight_bytes: f64,
    pub(crate) plain_bytes: f64,
    /// The least that a thread needs to work on the largest block.
    pub(crate) scratch: f64,
    /// On one core.
    pub(crate) seconds: f64,
}

/// The predicted contents of a layer.
#[derive(Clone, Copy, Debug, Default)]
struct Census {
    /// The blocks, and the words of the states. Those with too many ends for tables count double.
    load: [f64; 2],
    join_seconds: f64,
    forecast: Forecast,
}

/// What the whole graph implies for every layer.
struct Shape {
    /// Patterns for each choice of degrees with an even sum.
    patterns: f64,
    viable: f64,
    flat: bool,
    /// Whether a vertex has more links than a cell of a flat board can have, as an apex does.
    has_hub: bool,
}

impl Shape {
    /// The pairings of so many ends that can occur.
    fn pairings(&self, ends: u32) -> f64 {
        let all = pairings(ends) as f64;
        match (self.flat, self.has_hub) {
            (false, _) => all,
            (true, false) => uncrossed_pairings(ends),
            // The path through the hub can join any two ends whose colours suit.
            (true, true) => {
                let paths = f64::from((ends * ends / 4).max(1));
                all.min(paths * uncrossed_pairings(ends.saturating_sub(2)))
            }
        }
    }
}

impl Census {
    /// The counter keeps the share `kept` of the patterns. `surveyed` has the states that it keeps
    /// for each number of pairs, or nothing.
    fn of(size: &Size, frontier: &[Vertex], shape: &Shape, kept: f64, surveyed: &[f64]) -> Self {
        // The number of patterns with each number of ends.
        let mut by_ends = vec![shape.patterns];
        for factor in frontier.iter().map(|&cell| size.factor(cell)) {
            by_ends.push(0.0);
            for ends in (0..by_ends.len()).rev() {
                let with_end = if factor.may_end && ends > 0 { by_ends[ends - 1] } else { 0.0 };
                by_ends[ends] = by_ends[ends] * f64::from(factor.evens) + with_end;
            }
        }
        let even = || (0..).zip(by_ends.clone()).step_by(2).filter(|(_, patterns)| *patterns > 0.0);
        let all: f64 = even().map(|(_, patterns)| patterns).sum();
        let choices = shape.viable * size.choices() / all;
        let filled =
            |room: f64| (room.powf(-SOFTNESS) + choices.powf(-SOFTNESS)).powf(-SOFTNESS.recip());
        let states_of = |(ends, patterns): (u32, f64)| match surveyed.get(ends as usize / 2) {
            Some(&states) => states,
            None => kept * patterns * filled(shape.pairings(ends)),
        };
        let total = even().map(states_of).sum::<f64>().max(1.0);
        let mean_bits = (choices * all * kept / total).log2().clamp(0.0, MAX_BITS);
        let width = count_width((mean_bits + SPREAD_BITS).ceil() as usize) as f64;
        let coded_bits = (0.72 * mean_bits + 0.3).max(mean_bits - 5.5).max(2.0);
        let (words, digits) = (1.0 + mean_bits / 64.0, (mean_bits / 24.0).max(1.0));
        let (mut census, mut density) = (Self::default(), 1.0);
        for (ends, patterns) in even() {
            let (cells, states) = (pairings(ends) as f64, states_of((ends, patterns)));
            let blocks = (kept * patterns * filled(1.0)).min(states);
            // A survey knows little of the rarest blocks, which are the longest.
            let is_rare = !surveyed.is_empty() && states < RARE * total && ends > MAX_TABLED_ENDS;
            density = if is_rare || states == 0.0 {
                density * THINNING
            } else {
                (states / blocks / cells).min(1.0)
            };
            let listed = states * (width + rank_width(ends) as f64);
            let plain = listed.min(width * cells * blocks) + HEADER_BYTES as f64 * blocks;
            let rank_bits = density.recip().min(2.5 - density.log2()).max(2.0);
            let coded =
                states * (rank_bits + coded_bits) / 8.0 + TIGHT_HEADER_BYTES as f64 * blocks;
            let is_tight = density * cells >= tight::ENTRIES.start as f64 / 2.0
                && mean_bits + SPREAD_BITS <= tight::MAX_BITS as f64;
            let word = width.max(4.0);
            let block = cells * word.min(density * (word + 8.0));
            let Forecast { tight_bytes, plain_bytes, scratch, .. } = &mut census.forecast;
            *tight_bytes += if is_tight { coded } else { plain };
            *plain_bytes += plain;
            *scratch = scratch.max(BLOCKS_AT_ONCE * block * (patterns / shape.patterns).min(1.0));
            let beyond_tables = ends.saturating_sub(MAX_TABLED_ENDS) / 2;
            census.load[0] += blocks;
            census.load[1] += states * words * f64::from(1 + beyond_tables.min(1));
            census.join_seconds +=
                JOIN_SECONDS * states * digits * words * f64::from(1 << beyond_tables.min(3));
        }
        census
    }
}

/// The seconds of a window between two layers, without storing the second.
fn window_seconds(before: [f64; 2], after: [f64; 2], links: usize) -> f64 {
    let seconds = |kind: usize| {
        let passing = (before[kind] * after[kind]).sqrt() * links as f64;
        LINK_SECONDS[kind] * passing + STOP_SECONDS[kind] * before[kind]
    };
    seconds(0) + seconds(1)
}

/// Catalan's number.
fn uncrossed_pairings(ends: u32) -> f64 {
    (1..=ends / 2).map(|pairs| f64::from(4 * pairs - 2) / f64::from(pairs + 1)).product()
}

/// The share of patterns that may lead.
fn survivors(leader_test: &LeaderTest, cells: usize) -> f64 {
    if leader_test.is_open() {
        return 1.0;
    }
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut pattern = || (0..cells).map(|cell| random.random_range(0..3u64) << (2 * cell)).sum();
    let count = (0..LEADER_TRIALS).filter(|_| leader_test.may_lead(pattern())).count();
    count.max(1) as f64 / f64::from(LEADER_TRIALS)
}

/// For each window, and last for the join.
pub(crate) fn forecast(windows: &Windows) -> Vec<Forecast> {
    let schedule = windows.schedule;
    let model = Model::new(schedule.vertices.len(), &windows.sweeps[0].links);
    let patterns = if schedule.two_coloured { BALANCED } else { 1.0 };
    let twists = if schedule.odd_twist && !schedule.flat { 2.0 } else { 1.0 };
    let viable = VIABLE / if schedule.colouring.is_some() { APEX_EXCESS } else { 1.0 };
    let has_hub = model.most_links > MOST_FLAT_LINKS;
    let shape = Shape { patterns: patterns * twists, viable, flat: schedule.flat, has_hub };
    let surveyed = |stage: usize, share: f64| {
        let states = schedule.survey.get(stage).into_iter().flatten();
        Vec::from_iter(states.map(|&states| states as f64 * share * twists))
    };
    let (mut sizes, mut loads) = (vec![Size::new(&model); 2], [[0.0; 2]; 2]);
    let mut forecasts = Vec::new();
    let flipped = if schedule.flip.is_some() { 0.5 } else { 1.0 };
    for (stage, window) in windows.stored.iter().enumerate() {
        let (frontier, size) = (&windows.reader(stage).frontier, &mut sizes[window.sweep]);
        let links = &windows.sweeps[window.sweep].links[window.times.clone()];
        links.iter().for_each(|link| size.decide(link));
        let kept = flipped * survivors(&windows.leader_test(stage), frontier.len());
        let Census { load, forecast, .. } =
            Census::of(size, frontier, &shape, kept, &surveyed(stage, flipped));
        let before = std::mem::replace(&mut loads[window.sweep], load);
        let seconds = window_seconds(before, load, links.len()) + window_seconds(load, load, 0);
        forecasts.push(Forecast { seconds, ..forecast });
    }
    let links = &windows.sweeps[0].links[windows.last[0].times.clone()];
    links.iter().for_each(|link| sizes[0].decide(link));
    let kept = 1.0 / windows.cut_symmetries() as f64;
    let cut = Census::of(&sizes[0], &windows.cut, &shape, kept, &surveyed(forecasts.len(), kept));
    let sweeping = windows.last.iter().map(|window| {
        // Each half reads only the groups that it needs of a layer that serves both.
        let share = if schedule.mirror.is_some() && kept < 0.5 { 0.5 } else { 1.0 };
        window_seconds(loads[window.sweep].map(|it| it * share), cut.load, window.times.len())
    });
    let seconds = sweeping.sum::<f64>() + cut.join_seconds;
    forecasts.push(Forecast {
        scratch: 2.0 * cut.forecast.scratch,
        seconds,
        ..Forecast::default()
    });
    forecasts
}

/// For each layer and last for the cut, its states by their number of pairs, or nothing. There is
/// nothing at all unless the count is predicted to take at least so many seconds, and its layers
/// may fit in `room` bytes.
pub(crate) fn surveys(
    windows: &Windows,
    (least_seconds, room): (f64, f64),
    control: &Control,
) -> Result<Vec<Vec<u64>>, Error> {
    let forecasts = forecast(windows);
    let seconds: f64 = forecasts.iter().map(|it| it.seconds).sum();
    let is_hopeless =
        forecasts.iter().any(|it| it.tight_bytes > (DOUBT * room).min(MAX_SURVEYED_BYTES));
    if seconds < least_seconds || is_hopeless || windows.schedule.flat {
        return Ok(Vec::new());
    }
    let searches = (seconds * SEARCHES[0]).clamp(SEARCHES[1], SEARCHES[2]) as usize;
    let largest = forecasts.iter().map(|it| it.plain_bytes).fold(0.0, f64::max);
    let signs = windows.schedule.signs();
    let of_stage = |(stage, forecast): (usize, &Forecast)| {
        let (window, leader_test) = match windows.stored.get(stage) {
            None => (&windows.last[0], LeaderTest::default()),
            Some(_) if forecast.plain_bytes < SURVEYED_SHARE * largest => return Ok(Vec::new()),
            Some(_) if stage + SURVEYED_LAYERS < forecasts.len() => return Ok(Vec::new()),
            Some(window) => (window, windows.leader_test(stage)),
        };
        let layer = (&windows.sweeps[window.sweep], window.times.end);
        survey(layer, (&signs, &leader_test), searches, control).map(Option::unwrap_or_default)
    };
    forecasts.iter().enumerate().map(of_stage).collect()
}
