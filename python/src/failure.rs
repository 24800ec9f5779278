//! The library's errors as Python's exceptions.

use leaper::{Error, ErrorKind};
use pyo3::exceptions::{PyException, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    leaper,
    LimitError,
    PyException,
    "There is no answer within the time, the memory, or another stated limit."
);

pub(crate) fn raised(error: Error) -> PyErr {
    let message = with_keywords(&error.to_string());
    match error.kind() {
        ErrorKind::Input => PyValueError::new_err(message),
        ErrorKind::Limit => LimitError::new_err(message),
        ErrorKind::Fault => PyRuntimeError::new_err(message),
    }
}

/// Spells as keywords the options that the library names in backticks.
pub(crate) fn with_keywords(message: &str) -> String {
    let spell = |(place, text): (usize, &str)| match text.split_once(' ').unwrap_or((text, "")) {
        (name, _) if place % 2 == 0 || !name.chars().all(|it| it.is_lowercase() || it == '-') => {
            text.to_owned()
        }
        ("from", "") => "start".to_owned(),
        ("to", "") => "end".to_owned(),
        ("no-published", "") => "published".to_owned(),
        ("as", value) => format!("as_={value}"),
        (name, "") => name.replace('-', "_"),
        (name, range) if range.contains("..") => format!("{name}={range:?}"),
        (name, value) => format!("{}={value}", name.replace('-', "_")),
    };
    message.split('`').enumerate().map(spell).collect::<Vec<_>>().join("`")
}
