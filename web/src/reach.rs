//! What is worth starting in a browser.

use std::time::Duration;

use leaper::{Control, Error, ErrorKind, Estimate, Estimated, Forecast, Query};

/// In the seconds of a forecast, which is for the command. A browser takes about three times as long.
pub(crate) const BLINK: f64 = 0.3;
pub(crate) const WAIT: f64 = 12.0;
/// For work that has no forecast.
pub(crate) const PATIENCE: Duration = Duration::from_secs(20);

/// The answer, or `None` if it is past a limit.
pub(crate) fn within<T>(answer: Result<T, Error>) -> Result<Option<T>, Error> {
    match answer {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
        answer => answer.map(Some),
    }
}

/// The predicted seconds, or infinity for work that would not fit.
pub(crate) fn seconds(forecast: Result<Forecast, Error>, control: &Control) -> Result<f64, Error> {
    let fitting = within(forecast)?.filter(|it| it.memory <= control.memory() as f64);
    Ok(fitting.map_or(f64::INFINITY, |it| it.seconds))
}

pub(crate) fn patiently(control: &Control) -> Control {
    control.clone().with_time_limit(PATIENCE)
}

/// A quick estimate, if any sample is a tour.
pub(crate) fn estimate(query: &Query, control: &Control) -> Result<Option<Estimated>, Error> {
    within(Estimate::new(query).error(0.05).effort(0.02).run(&patiently(control)))
}

/// An estimate and its standard error, as text.
pub(crate) fn figures(estimated: &Estimated) -> (String, String) {
    let text = estimated.to_string();
    let (value, error) = text.split_once(' ').unwrap_or_default();
    (value.to_owned(), error.to_owned())
}
