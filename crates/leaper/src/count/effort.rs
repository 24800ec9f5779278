use std::fmt;
use std::ops::AddAssign;

use leaper_graph::peak_memory;
use web_time::Instant;

use crate::{BigUint, Error, Query, Record};

/// An answer, and how it was reached.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Counted<T> {
    /// The answer.
    pub value: T,
    /// The work that gave it.
    pub effort: Effort,
}

impl<T> Counted<T> {
    pub(crate) fn new(value: T, effort: Effort) -> Self {
        Self { value, effort }
    }

    /// The same work, with its answer in another form.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Counted<U> {
        Counted::new(change(self.value), self.effort)
    }

    pub(crate) fn timing(
        work: impl FnOnce(&mut Effort) -> Result<T, Error>,
    ) -> Result<Self, Error> {
        let (started, mut effort) = (Instant::now(), Effort::default());
        let value = work(&mut effort)?;
        effort.seconds = started.elapsed().as_secs_f64();
        Ok(Self { value, effort })
    }
}

/// The work behind a count. It displays as `frontier, 0.31 s`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effort {
    pub(super) swept: bool,
    pub(super) by_subsets: bool,
    pub(super) nodes: Option<u64>,
    /// A search for tours with rules, which counts no nodes.
    pub(super) sifted: bool,
    /// Why no tour obeys the rules, if that is plain.
    pub(super) obstacle: Option<String>,
    pub(super) route: u32,
    pub(super) seconds: f64,
}

impl Effort {
    /// A sweep of so many seconds.
    pub(crate) fn sweep(seconds: f64) -> Self {
        Self { swept: true, seconds, ..Self::default() }
    }

    /// `frontier`, `search`, `frontier+search`; `subsets` if those played any part; or `proof` for a zero that took no counting.
    #[must_use]
    pub fn method(&self) -> &'static str {
        match (self.swept, self.sifted || self.nodes.is_some()) {
            _ if self.by_subsets => "subsets",
            (true, false) => "frontier",
            (true, true) => "frontier+search",
            (false, true) => "search",
            (false, false) => "proof",
        }
    }

    /// The route that was taken: 0, whatever was asked, if the count needed no sweep or search.
    #[must_use]
    pub fn route(&self) -> u32 {
        self.route
    }

    /// The record of a count that this work gave.
    #[must_use]
    pub fn record(&self, query: impl Into<Query>, count: &BigUint) -> Record {
        Record {
            query: query.into(),
            count: count.clone(),
            method: self.method().to_owned(),
            route: self.route,
            command: None,
            seconds: self.seconds,
            peak_memory: peak_memory(),
            builds: None,
        }
    }
}

impl AddAssign<&Self> for Effort {
    fn add_assign(&mut self, more: &Self) {
        self.swept |= more.swept;
        self.by_subsets |= more.by_subsets;
        self.sifted |= more.sifted;
        self.nodes = self.nodes.into_iter().chain(more.nodes).reduce(u64::saturating_add);
        self.obstacle.clone_from(&more.obstacle);
        self.route = self.route.max(more.route);
        self.seconds += more.seconds;
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(obstacle) = &self.obstacle {
            write!(f, "{obstacle}; ")?;
        }
        f.write_str(self.method())?;
        if let Some(nodes) = self.nodes {
            write!(f, ", {nodes} search nodes")?;
        }
        write!(f, ", {:.2} s", self.seconds)
    }
}
