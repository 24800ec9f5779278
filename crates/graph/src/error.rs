use std::fmt;

use crate::words::{bytes_in_words, compared_bytes_in_words};

/// Why there is no answer. It displays as one line that names the cause.
///
/// A message names an option in backticks, as in ``raise `effort` ``, so that each front end can
/// spell it in its own way.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input has no meaning, or a file cannot be read or written.
    #[error("{0}")]
    Invalid(String),
    /// The input is past a stated limit.
    #[error("{0}")]
    TooLarge(String),
    /// The work needs more memory than it may use.
    #[error("{}", shortage(what, *predicted, *cap))]
    OutOfMemory {
        /// What needs it, such as `the count`.
        what: String,
        /// The predicted need in bytes. If it is within the cap, the work outgrew its prediction.
        predicted: f64,
        /// The bytes that it may use.
        cap: u64,
    },
    /// The time limit has passed.
    #[error("the time limit was reached")]
    OutOfTime,
    /// The work was cancelled.
    #[error("cancelled")]
    Cancelled,
    /// The work ended with no verdict, for this reason.
    #[error("{0}")]
    Undecided(String),
    /// A result failed its own verification: a fault in leaper or in the machine.
    #[error("internal error, please report it: {0}")]
    Fault(String),
}

/// Who can mend an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The user, by other input.
    Input,
    /// The user, perhaps, with more time or memory.
    Limit,
    /// The maintainers.
    Fault,
}

impl Error {
    /// Input that has no meaning.
    pub fn invalid(cause: impl fmt::Display) -> Self {
        Self::Invalid(cause.to_string())
    }

    /// Input that is past a stated limit.
    pub fn too_large(cause: impl fmt::Display) -> Self {
        Self::TooLarge(cause.to_string())
    }

    /// Tells bad input from a limit from a fault.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Invalid(_) => ErrorKind::Input,
            Self::Fault(_) => ErrorKind::Fault,
            _ => ErrorKind::Limit,
        }
    }

    /// The same error, placed in a file or on a line. Time runs out in no place.
    #[must_use]
    pub fn within(mut self, place: impl fmt::Display) -> Self {
        match &mut self {
            Self::Invalid(text)
            | Self::TooLarge(text)
            | Self::OutOfMemory { what: text, .. }
            | Self::Undecided(text)
            | Self::Fault(text) => *text = format!("{place}: {text}"),
            Self::OutOfTime | Self::Cancelled => {}
        }
        self
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        self.within(format_args!("line {line}"))
    }
}

fn shortage(what: &str, predicted: f64, cap: u64) -> String {
    if predicted <= cap as f64 {
        format!("{what} outgrew its {} of memory", bytes_in_words(cap as f64))
    } else {
        let [predicted, cap] = compared_bytes_in_words([predicted.ceil(), cap as f64]);
        format!("{what} is predicted to need {predicted} of memory, and has {cap}")
    }
}

macro_rules! invalid {
    ($($message:tt)*) => { $crate::Error::Invalid(format!($($message)*)) };
}
pub(crate) use invalid;
