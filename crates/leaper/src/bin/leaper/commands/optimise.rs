//! `extend`, `trim`, `uncrossed` and `nightrider`: the best answer found, with its witness.

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use leaper::{Best, Objective, Optimise, Place};

use crate::failure::{Failure, Outcome, note};
use crate::limits::LimitArgs;
use crate::output::OutputArgs;
use crate::problem_args::ProblemArgs;

const TIME_LIMIT: Duration = Duration::from_secs(60);

pub(crate) const EXTEND_EXAMPLES: &str = "Examples:
  leaper extend 4x4
  leaper extend 3x3 --open --from b2 --json";
pub(crate) const TRIM_EXAMPLES: &str = "Examples:
  leaper trim 3x6
  leaper trim 8x8 --piece camel -o trimmed.txt";
pub(crate) const UNCROSSED_EXAMPLES: &str = "Examples:
  leaper uncrossed 6x6
  leaper uncrossed 11x11 --open --time-limit 1s";
const NIGHTRIDER_EXAMPLES: &str = "Examples:
  leaper nightrider fewest 6x6 --open
  leaper nightrider longest 6x6";

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |argument| argument.help(
    "Stop after this long, such as 30s or 5m, with the best found so far [default: 60s]"
)))]
pub(crate) struct Args {
    /// Write the witness as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Args)]
#[command(after_help = NIGHTRIDER_EXAMPLES)]
pub(crate) struct NightriderArgs {
    /// What to seek
    #[arg(value_enum, ignore_case = true)]
    goal: Goal,

    #[command(flatten)]
    common: Args,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Goal {
    /// The tour in the fewest rides, each of which visits every cell that it passes
    Fewest,
    /// The longest tour, in knight's leaps, when a ride visits only the cell that it lands on
    Longest,
}

pub(crate) fn nightrider(args: &NightriderArgs) -> Outcome {
    match args.goal {
        Goal::Fewest => run(&args.common, Objective::FewestRides),
        Goal::Longest => run(&args.common, Objective::LongestRides),
    }
}

pub(crate) fn run(args: &Args, objective: Objective) -> Outcome {
    let control = args.limits.untimed();
    let mut description = args.problem.description(&control)?;
    let rides = matches!(objective, Objective::FewestRides | Objective::LongestRides);
    if rides && !matches!(description.place, Some(Place::Graphs(_))) {
        description.piece.get_or_insert_with(|| "nightrider".to_owned());
    }
    let puzzle = Optimise::new(description.query()?, objective);
    let mut output = args.output.create()?;
    let control = control.with_time_limit(args.limits.time_limit.unwrap_or(TIME_LIMIT));
    let answer = match puzzle.run(&control)? {
        Best::Found(answer) => answer,
        Best::Impossible(reason) => return Err(Failure::refuted(reason)),
    };
    if !answer.is_optimal() {
        let (value, bound) = (answer.value(), answer.bound());
        note(format_args!("{value} is the best found within the limits; nothing beats {bound}"));
    }
    let mut buffer = BufWriter::new(&mut output);
    if args.json {
        serde_json::to_writer(&mut buffer, &answer).map_err(io::Error::from)?;
        writeln!(buffer)?;
    } else {
        writeln!(buffer, "{answer}")?;
    }
    buffer.flush()?;
    drop(buffer);
    output.finish()
}
