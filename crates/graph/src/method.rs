use std::str::FromStr;

use crate::error::Error;
use crate::text::choice;

/// Which engine counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Whichever suits the problem.
    #[default]
    Auto,
    /// The frontier method, which never meets the tours one by one.
    Frontier,
    /// Depth-first search, which needs next to no memory.
    Search,
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        choice(name, [("auto", Self::Auto), ("frontier", Self::Frontier), ("search", Self::Search)])
    }
}
