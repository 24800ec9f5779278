//! A model of the number of states, as a product with a factor for each vertex.
//!
//! There can be no more states than the frontier can express (its *capacity*), and no more than
//! there are ways to choose among the decided links (*choices*, by the Bethe approximation). The
//! model is a soft minimum of the two. Factors are held as inverse square roots, so that it takes
//! only a few multiplications for each link.

use std::collections::HashMap;

use leaper_graph::{Link, Vertex};

/// What an end of a path multiplies the capacity by, for the ways to pair it.
const WEIGHT_OF_AN_END: f64 = 2.0;
/// Parity and colour rule out all but about one in so many patterns.
const EXCLUDED: f64 = 16.0;

/// One vertex, after some of its links.
#[derive(Clone, Copy)]
pub(crate) struct Factor {
    /// The even degrees that it can have, and whether it can have degree 1.
    pub(crate) evens: u8,
    pub(crate) may_end: bool,
    pub(crate) on_frontier: bool,
    /// For the capacity and for the choices.
    roots: [f64; 2],
    inverse_roots: [f64; 2],
}

impl Factor {
    fn new([free, forced]: [usize; 2], [free_decided, forced_decided]: [usize; 2]) -> Self {
        let need = 2usize.saturating_sub(forced);
        let taken =
            need.saturating_sub(free - free_decided).min(free_decided)..=need.min(free_decided);
        let chance = (need as f64 / free.max(1) as f64).min(0.9);
        let ways = |taken: usize| {
            let subsets =
                [1, free_decided, free_decided * free_decided.saturating_sub(1) / 2][taken];
            let skipped = (free_decided - taken) as f64;
            subsets as f64 * chance.powf(taken as f64 / 2.0) * (1.0 - chance).powf(skipped / 2.0)
        };
        let odd = taken.clone().filter(|taken| (taken + forced_decided) % 2 == 1).count();
        let evens = (taken.clone().count() - odd) as u8;
        let on_frontier = (1..free + forced).contains(&(free_decided + forced_decided));
        let capacity = f64::from(evens) + WEIGHT_OF_AN_END * odd as f64;
        let choices: f64 = taken.map(ways).sum();
        let roots = [if on_frontier { capacity } else { 1.0 }, choices].map(|n| n.max(1.0).sqrt());
        Self { evens, may_end: odd > 0, on_frontier, roots, inverse_roots: roots.map(f64::recip) }
    }

    /// The binary logarithm of its share in the capacity.
    pub(crate) fn bits(&self) -> f64 {
        2.0 * self.roots[0].log2()
    }
}

/// The factors of all vertices. Those with equal degrees share a table.
pub(crate) struct Model {
    factors: Vec<Factor>,
    /// Where each vertex's table starts.
    starts: Vec<u32>,
    /// How far a forced link moves in that table.
    strides: Vec<u32>,
    /// About the length of the count.
    pub(crate) bits: f64,
    /// At any one vertex.
    pub(crate) most_links: usize,
}

impl Model {
    pub(crate) fn new(vertex_count: usize, links: &[Link]) -> Self {
        let mut degrees = vec![[0; 2]; vertex_count];
        for (link, end) in links.iter().flat_map(|link| link.ends.map(|end| (link, end))) {
            degrees[end as usize][usize::from(link.forced)] += 1;
        }
        let mut model = Self {
            factors: Vec::new(),
            starts: Vec::new(),
            strides: Vec::new(),
            bits: 0.0,
            most_links: degrees.iter().map(|[free, forced]| free + forced).max().unwrap_or(0),
        };
        let mut tables = HashMap::new();
        for degree @ [free, forced] in degrees {
            let start = *tables.entry(degree).or_insert_with(|| {
                let start = model.factors.len();
                let decided =
                    (0..=forced).flat_map(|forced| (0..=free).map(move |free| [free, forced]));
                model.factors.extend(decided.map(|decided| Factor::new(degree, decided)));
                start
            });
            model.starts.push(start as u32);
            model.strides.push(free as u32 + 1);
            model.bits +=
                2.0 * model.factors[start + (free + 1) * (forced + 1) - 1].roots[1].log2();
        }
        model
    }

    /// A vertex's factor after so many of its links, of which so many are forced.
    pub(crate) fn factor(&self, vertex: Vertex, decided: usize, forced: usize) -> &Factor {
        let (start, stride) = (self.starts[vertex as usize], self.strides[vertex as usize]);
        &self.factors[start as usize + forced * stride as usize + decided - forced]
    }
}

/// The size of one sweep as it goes.
#[derive(Clone)]
pub(crate) struct Size<'a> {
    model: &'a Model,
    places: Vec<u32>,
    inverse_roots: [f64; 2],
    pub(crate) width: usize,
}

impl<'a> Size<'a> {
    pub(crate) fn new(model: &'a Model) -> Self {
        Self { model, places: model.starts.clone(), inverse_roots: [1.0; 2], width: 0 }
    }

    pub(crate) fn restart(&mut self) {
        self.places.copy_from_slice(&self.model.starts);
        (self.inverse_roots, self.width) = ([1.0; 2], 0);
    }

    #[inline(always)]
    pub(crate) fn decide(&mut self, link: &Link) {
        let mut change = [1.0; 2];
        for end in link.ends.map(|end| end as usize) {
            let before = &self.model.factors[self.places[end] as usize];
            self.places[end] += if link.forced { self.model.strides[end] } else { 1 };
            let after = &self.model.factors[self.places[end] as usize];
            self.width =
                self.width + usize::from(after.on_frontier) - usize::from(before.on_frontier);
            change =
                [0, 1].map(|kind| change[kind] * before.roots[kind] * after.inverse_roots[kind]);
        }
        // The floor keeps the products out of the slow subnormal range.
        self.inverse_roots =
            [0, 1].map(|kind| (self.inverse_roots[kind] * change[kind]).max(1e-100));
    }

    pub(crate) fn factor(&self, vertex: Vertex) -> &Factor {
        &self.model.factors[self.places[vertex as usize] as usize]
    }

    #[inline(always)]
    pub(crate) fn states(&self) -> f64 {
        1.0 + (self.inverse_roots[0] * EXCLUDED.sqrt() + self.inverse_roots[1]).powi(-2)
    }

    pub(crate) fn choices(&self) -> f64 {
        self.inverse_roots[1].powi(-2)
    }
}
