use std::io::Write;
use std::time::Instant;

use leaper::{Estimate, Quality};
use serde_json::json;

use crate::batch::Problems;
use crate::convention_args::ConventionArgs;
use crate::failure::{Outcome, note};
use crate::limits::LimitArgs;
use crate::output::Output;
use crate::problem_args::ProblemArgs;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  leaper estimate 8x8
  leaper estimate 6x8 --open --error 0.5% --json")]
pub(crate) struct Args {
    /// The standard error to aim at, such as 0.5% or 0.005
    #[arg(long, value_name = "SHARE", default_value = "1%", value_parser = parse_share)]
    error: f64,

    /// Scales the limit on work, at which the aim is given up
    #[arg(long, value_name = "TIMES", default_value_t = 1.0, value_parser = parse_positive)]
    effort: f64,

    /// The same seed gives the same estimate, with any number of threads
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Write each estimate as one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    convention: ConventionArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

fn parse_positive(text: &str) -> Result<f64, String> {
    let number =
        text.trim().parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0);
    number.ok_or_else(|| "write a number above 0".to_owned())
}

fn parse_share(text: &str) -> Result<f64, String> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share =
        parse_positive(number).ok().map(|number| number / whole).filter(|&share| share < 1.0);
    share.ok_or_else(|| "write a share between 0 and 1, such as 0.5% or 0.005".to_owned())
}

pub(crate) fn run(args: &Args) -> Outcome {
    let mut problems = Problems::open(&args.problem, &args.limits)?;
    problems.description.convention = args.convention.convention()?;
    let tally =
        problems.each(&mut Output::Standard, [args.json, false], |_, query, control, _| {
            let started = Instant::now();
            let question =
                Estimate::new(query).seed(args.seed).error(args.error).effort(args.effort);
            let estimate = question.run(control)?;
            let error = format!("standard error {:.2}%", 100.0 * estimate.relative_error());
            let verdict = match estimate.quality() {
                Quality::Exhaustive => "exact, since every case was met".to_owned(),
                Quality::Sound if estimate.relative_error() <= args.error => error,
                Quality::Sound => format!("{error}; for less, lower --error or raise --effort"),
                _ => format!("{error}, but a few runs dominate and it may be more; raise --effort"),
            };
            let text = estimate.to_string();
            if args.json {
                // As text, since either may be beyond the range of a float.
                let (mean, standard_error) = text.split_once(' ').unwrap_or((&text, "0"));
                let line = json!({
                    "problem": query.problem(),
                    "convention": query.convention(),
                    "estimate": mean,
                    "standard_error": standard_error,
                    "quality": estimate.quality().name(),
                    "seed": args.seed,
                });
                writeln!(Output::Standard, "{line}")?;
            } else {
                writeln!(Output::Standard, "{text}")?;
            }
            let (kind, seconds) = (query.describe(), started.elapsed().as_secs_f64());
            note(format_args!("{}: {kind}; {verdict}; {seconds:.2} s", query.problem()));
            Ok(())
        })?;
    tally.finish()
}
