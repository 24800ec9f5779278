//! `leaper._native`: the library's questions, with their options as a dict of keywords.
//!
//! The package around it maps a graph's own nodes to numbers and back, and dresses the answers.

mod counts;
mod evidence;
mod failure;
mod keywords;
mod problem;
mod tours;
mod work;

/// The native part of leaper. Use the package itself.
#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::counts::{Entries, census, count, estimate, forecast, record, recurrence};
    #[pymodule_export]
    use crate::evidence::{check, draw, is_picture, load, prove, read, write};
    #[pymodule_export]
    use crate::failure::LimitError;
    #[pymodule_export]
    use crate::problem::Problem;
    #[pymodule_export]
    use crate::tours::{Tours, find, puzzle, sample, tours};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
