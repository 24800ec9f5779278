use std::fmt;
use std::str::FromStr;

use leaper_graph::Error;
use leaper_graph::text::quoted;

/// A classical procedure. It never hands over to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NamedMethod {
    /// Plain backtracking.
    Backtrack,
    /// Best-first search, guided by the number of onward moves.
    BestFirst,
    /// Fewest onward moves, with ties broken by the move order.
    Warnsdorff,
    /// Warnsdorff's rule, with ties going to the cell farthest from the centre.
    Roth,
    /// Warnsdorff's rule, with ties broken by Squirrel and Cull's switching orders.
    SquirrelCull,
    /// Jelliss's WO: on a tie, the most obtuse of all moves.
    ObtuseTakesOver,
    /// Jelliss's WA: on a tie, the most acute of all moves.
    AcuteTakesOver,
    /// Jelliss's W/O: the most obtuse of the tied moves.
    ObtuseBreaksTies,
    /// Jelliss's W/A: the most acute of the tied moves.
    AcuteBreaksTies,
    /// Thomasson's outermost-cell rule, with the fewest departures that complete a tour.
    Outermost,
    /// Squares and diamonds in 4x4 quadrants.
    Diamonds,
    /// Backhouse's straight-move circuits on 2x2 supersquares.
    Supersquares,
    /// Divide and conquer.
    Divide,
}

/// In the order of the variants.
const NAMES: [(NamedMethod, &str); 13] = [
    (NamedMethod::Backtrack, "backtrack"),
    (NamedMethod::BestFirst, "best-first"),
    (NamedMethod::Warnsdorff, "warnsdorff"),
    (NamedMethod::Roth, "roth"),
    (NamedMethod::SquirrelCull, "squirrel-cull"),
    (NamedMethod::ObtuseTakesOver, "wo"),
    (NamedMethod::AcuteTakesOver, "wa"),
    (NamedMethod::ObtuseBreaksTies, "w/o"),
    (NamedMethod::AcuteBreaksTies, "w/a"),
    (NamedMethod::Outermost, "outermost"),
    (NamedMethod::Diamonds, "diamonds"),
    (NamedMethod::Supersquares, "supersquares"),
    (NamedMethod::Divide, "divide"),
];

impl NamedMethod {
    /// It goes through every path, if need be.
    fn is_search(self) -> bool {
        matches!(self, Self::Backtrack | Self::BestFirst | Self::Outermost)
    }

    pub(crate) fn is_construction(self) -> bool {
        matches!(self, Self::Diamonds | Self::Supersquares | Self::Divide)
    }

    pub(crate) fn takes_order(self) -> bool {
        !self.is_construction() && self != Self::SquirrelCull
    }

    pub(crate) fn needs(self, what: &str) -> Error {
        Error::invalid(format_args!("method {self} needs {what}"))
    }
}

impl FromStr for NamedMethod {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let known = NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text.trim()));
        known.map(|&(method, _)| method).ok_or_else(|| {
            let names = NAMES.map(|(_, name)| name).join(", ");
            Self::Err::Invalid(format!("unknown method {}; choose from {names}", quoted(text)))
        })
    }
}

impl fmt::Display for NamedMethod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].1)
    }
}

/// The settings of the named methods. Giving one to a method that has no use for it is an error.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tuning {
    /// The order in which directions are tried. On a flat board they count from 1, clockwise from
    /// straight up.
    pub order: Option<Vec<usize>>,
    /// Lets Warnsdorff's rule and its variants back out of dead ends.
    pub backtrack: bool,
    /// The most nodes that a search may visit. The default is 200 million.
    pub node_limit: Option<u64>,
    /// Joins the circuits of [`NamedMethod::Supersquares`] all at once, as Dijkstra did.
    pub four_way: bool,
}

impl Tuning {
    /// Reads an order such as `34261578` or `3,4,2,6,1,5,7,8`.
    ///
    /// # Errors
    /// If it is none such.
    pub fn parse_order(text: &str) -> Result<Vec<usize>, Error> {
        let separator = if text.contains(',') { "," } else { "" };
        let numbers = text.split(separator).map(str::trim).filter(|number| !number.is_empty());
        let order: Result<_, _> = numbers.map(str::parse).collect();
        order.map_err(|_| {
            Error::invalid("write the moves' numbers, as in 34261578 or 3,4,2,6,1,5,7,8")
        })
    }

    pub(crate) fn searches(&self, method: NamedMethod) -> bool {
        method.is_search() || self.backtrack
    }

    pub(crate) fn validate(&self, method: Option<NamedMethod>) -> Result<(), Error> {
        let is_rule = |method: NamedMethod| !method.is_search() && !method.is_construction();
        let misuse = if self.order.is_some() && !method.is_some_and(NamedMethod::takes_order) {
            "`order` needs a `method` that tries moves in one order, such as warnsdorff"
        } else if self.backtrack && !method.is_some_and(is_rule) {
            "`backtrack` needs `method warnsdorff` or one of its variants"
        } else if self.node_limit.is_some() && !method.is_some_and(|method| self.searches(method)) {
            "`nodes` needs `backtrack`, or `method backtrack`, best-first or outermost"
        } else if self.four_way && method != Some(NamedMethod::Supersquares) {
            "`four-way` needs `method supersquares`"
        } else {
            return Ok(());
        };
        Err(Error::invalid(misuse))
    }
}
