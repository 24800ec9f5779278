//! `find`: one tour, or the reason why there is none.

mod key_args;
mod method_args;

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use clap::ValueEnum;
use leaper::{
    Control, Convention, Error, Find, Found, Graphs, Query, Symmetry, Tour, TourFormat, Turn,
};
use serde_json::json;

use self::key_args::KeyArgs;
use self::method_args::MethodArgs;
use crate::batch::{Problems, Tally};
use crate::failure::{Failure, Outcome, note};
use crate::limits::LimitArgs;
use crate::output::{Output, OutputArgs};
use crate::problem_args::ProblemArgs;
use crate::rule_args::RuleArgs;
use crate::statistic_args::StatisticArgs;
use crate::{progress, signals};

/// How long a hard case may take if no time limit is given.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  leaper find 8x8 --format grid
  leaper find 10x10 --symmetry quarter-turn -o tour.svg
  leaper find 8x8 --open --method warnsdorff")]
#[command(mut_arg("output", |arg| arg.help(
    "Write to a file: a picture if its name ends in .svg, .png, .pdf or .tex, with zstd if in .zst")))]
#[command(mut_arg("time_limit", |arg| arg.help(
    "Give up after this long on one problem, such as 30s, 5m or 2h [default: 60s on a hard case]")))]
pub(crate) struct Args {
    /// A tour that S maps to itself: half-turn, quarter-turn, left-right, up-down, diagonal or
    /// antidiagonal; a list such as left-right,up-down asks for all
    #[arg(long, value_name = "S", value_delimiter = ',')]
    symmetry: Vec<Symmetry>,

    /// With --symmetry: a tour with no further symmetry
    #[arg(long)]
    exactly: bool,

    /// Another seed gives another tour, and the same seed the same
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// How to write the tour
    #[arg(long, value_name = "F", value_enum, ignore_case = true, default_value = "cells")]
    format: Format,

    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    method: MethodArgs,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    key: KeyArgs,

    #[command(flatten)]
    statistic: StatisticArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// The cells in order, on one line
    Cells,
    /// The board, with the cells numbered from 1
    Grid,
    /// A certificate for leaper check, one line of JSON
    Json,
    /// With --key: the number of each move's direction
    Directions,
}

impl Args {
    fn format(&self) -> TourFormat {
        match self.format {
            _ if self.json => TourFormat::Certificate,
            Format::Cells | Format::Directions => TourFormat::Cells,
            Format::Grid => TourFormat::Grid,
            Format::Json => TourFormat::Certificate,
        }
    }

    /// The file and its format, if it is to be a picture.
    fn picture(&self) -> Option<(&Path, leaper::draw::Format)> {
        let path = self.output.output.as_deref()?;
        Some((path, leaper::draw::Format::of_path(path)?))
    }

    fn question(&self, query: Query, control: &Control) -> Outcome<Find> {
        let mut extreme = self.statistic.extreme();
        self.statistic.weigh(extreme.as_mut().map(|it| &mut it.1), query.problem(), control)?;
        Ok(self.plain_question(query)?.extreme(extreme))
    }

    /// With no weights but those of the graph's own file.
    fn plain_question(&self, query: Query) -> Result<Find, Error> {
        self.format().admit(query.problem())?;
        let patience = self.limits.time_limit.unwrap_or(PATIENCE);
        let find = Find::new(query).seed(self.seed).key(self.key.key()).patience(patience);
        Ok(self.method.apply(find.extreme(self.statistic.extreme())))
    }

    fn write(&self, tour: &Tour, control: &Control, output: &mut Output) -> Outcome {
        match tour.directions().filter(|_| self.format == Format::Directions) {
            Some(directions) => Ok(writeln!(output, "{directions}")?),
            None => tour.write(self.format(), control, |text| Ok(output.write_all(text)?)),
        }
    }
}

pub(crate) fn run(args: &Args) -> Outcome {
    if args.format == Format::Directions && args.key.key().is_none() {
        return Err(Failure::usage("--format directions needs --key"));
    }
    let mut problems = Problems::open(&args.problem, &args.limits)?;
    problems.description.convention =
        Convention::default().symmetry(args.symmetry.clone()).exactly(args.exactly);
    problems.description.rules = args.rules.rules();
    if let Some(graphs) = problems.several() {
        return answer_each(args, graphs, &problems);
    }
    let control = problems.timed;
    answer(args, &args.question(problems.description.query()?, &control)?, &control)
}

fn answer(args: &Args, question: &Find, control: &Control) -> Outcome {
    let picture = args.picture();
    if picture.is_some() && (args.json || args.format != Format::Cells || args.method.partial) {
        return Err(Failure::usage("--format, --json and --partial are for text, not a picture"));
    }
    let mut output =
        picture.map_or_else(|| args.output.create(), |(path, _)| Output::file(path))?;
    match question.run(control).map_err(with_advice)? {
        Found::Tour(tour) => {
            tour.remarks().iter().for_each(note);
            // The bar would wipe a part of a long line that comes in pieces.
            if output.is_standard() && io::stdout().is_terminal() {
                progress::clear();
            }
            match picture {
                Some((_, format)) => {
                    let page = leaper::draw::tour(tour.problem(), &tour.cells(control)?, control)?;
                    output.write_all(&page.bytes(format, None)?)?;
                }
                None => args.write(&tour, control, &mut output)?,
            }
            output.finish()
        }
        Found::None(reason) if question.has_open_instead(control) => {
            Err(Failure::refuted(format_args!("{reason}\nThere is an open tour: try --open.")))
        }
        Found::None(reason) => Err(Failure::refuted(reason)),
        Found::Stuck { reason, path } => {
            if args.method.partial {
                // The path is also wanted when the time is up.
                let untimed = signals::control().with_memory(control.memory());
                let write = |text: &[u8]| Ok::<(), Failure>(output.write_all(text)?);
                args.format().write_path(question.query().problem(), &path, &untimed, write)?;
                output.finish()?;
            }
            Err(Failure::gave_up(reason))
        }
    }
}

fn with_advice(error: Error) -> Failure {
    if error != Error::OutOfTime {
        return error.into();
    }
    Failure::gave_up(
        "found neither a tour nor a proof that there is none within the time limit; \
         --time-limit allows more",
    )
}

/// A line for each graph of a file: its tour, `none` or `undecided`.
fn answer_each(args: &Args, graphs: Graphs, problems: &Problems) -> Outcome {
    if args.statistic.weights.is_some() {
        return Err(Failure::usage("--weights takes one graph, but the file holds several"));
    }
    let (mut output, is_json) = (args.output.create()?, args.format() == TourFormat::Certificate);
    let (mut tally, mut none, quiet) = (Tally::default(), 0, problems.untimed.quiet());
    let find = |query, control: &_| match args.plain_question(query)?.run(control)? {
        Found::Tour(tour) => Ok(Ok(tour)),
        Found::None(reason) => Ok(Err(reason)),
        Found::Stuck { reason, .. } => Err(Error::Undecided(reason)),
    };
    let mut take = |turn: Turn<Result<Tour, String>>| -> Outcome {
        let line = match tally.note(&turn, is_json)? {
            Ok(Ok(tour)) => {
                tour.remarks().iter().for_each(note);
                return args.write(tour, &quiet, &mut output);
            }
            Ok(Err(reason)) => {
                note(format_args!("graph {}: {reason}", turn.number));
                none += 1;
                match is_json {
                    true => {
                        json!({"problem": turn.query()?.problem(), "verdict": "none"}).to_string()
                    }
                    false => "none".to_owned(),
                }
            }
            Err(line) => line,
        };
        Ok(writeln!(output, "{line}")?)
    };
    graphs.answer(&problems.description, problems.time_each, find, |turn| {
        take(turn).inspect_err(|_| quiet.cancel())
    })?;
    output.finish()?;
    let Tally { total, undecided } = tally;
    let tally = format!("of {total} graphs, {none} without a tour and {undecided} undecided");
    match (none, undecided) {
        (0, 0) => Ok(()),
        (_, 0) => Err(Failure::refuted(tally)),
        _ => Err(Failure::gave_up(tally)),
    }
}
