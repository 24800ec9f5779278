mod advice;
mod dry_run;
mod stream;
mod tables;

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

use leaper::{
    BigUint, Control, Count, Counted, Description, Effort, Error, Query, Sequence, Statistic,
    Table, bytes_in_words, peak_memory,
};
use serde_json::{Value, json};

use crate::batch::Problems;
use crate::convention_args::ConventionArgs;
use crate::failure::{Failure, Outcome, note};
use crate::limits::LimitArgs;
use crate::method_args::MethodArgs;
use crate::output::Output;
use crate::problem_args::{ProblemArgs, RangeArgs};
use crate::rule_args::RuleArgs;
use crate::shell;
use crate::statistic_args::StatisticArgs;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  leaper count 6x6
  leaper count 3x2n --n 5..10
  leaper count 6x6 --use a1-b3-c5 --by-move
  leaper count 5x5 --open --by-start
  leaper count 6x6 --most angle=90
  leaper count 8x8 --dry-run")]
#[command(group(clap::ArgGroup::new("table").args(["by_start", "by_move", "by_ends", "by", "least", "most"])))]
pub(crate) struct Args {
    /// With --open: the tours from each cell, as a grid with the top row first
    #[arg(long, conflicts_with_all = ["magic", "lengths"])]
    by_start: bool,

    /// The tours that use each move, a line each
    #[arg(long)]
    by_move: bool,

    /// With --open: the tours between each pair of ends, a line each
    #[arg(long)]
    by_ends: bool,

    /// Print each count's remainder
    #[arg(long = "mod", value_name = "P")]
    modulus: Option<NonZeroU64>,

    /// Print the predicted time and memory, and count nothing
    #[arg(long)]
    dry_run: bool,

    /// Write each count as one line of JSON: a record for leaper check, but for a remainder or a
    /// statistic
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    way: MethodArgs,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    range: RangeArgs,

    #[command(flatten)]
    convention: ConventionArgs,

    #[command(flatten)]
    rules: RuleArgs,

    /// The tours for each value of STAT, a line each
    #[arg(long, value_name = "STAT", help_heading = "Statistics")]
    by: Option<Statistic>,

    #[command(flatten)]
    statistic: StatisticArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    fn apply<Q>(&self, count: Count<Q>) -> Count<Q> {
        self.way.apply(count).modulo(self.modulus)
    }

    /// Prints a count as a record; or if it has a modulus or more to say, as a plain object.
    fn write_json(
        &self,
        effort: &Effort,
        query: &Query,
        count: &BigUint,
        more: &[(&str, Value)],
    ) -> io::Result<()> {
        if self.modulus.is_none() && more.is_empty() {
            return write_record(effort, query, count);
        }
        let mut line = json!({"problem": query.problem(), "convention": query.convention()});
        let rules = query.rules().map(|rules| ("rules", json!(rules)));
        let modulus = self.modulus.map(|modulus| ("modulus", modulus.to_string().into()));
        let count =
            (if self.modulus.is_some() { "remainder" } else { "count" }, count.to_string().into());
        for (key, value) in
            rules.into_iter().chain(more.iter().cloned()).chain(modulus).chain([count])
        {
            line[key] = value;
        }
        writeln!(Output::Standard, "{line}")
    }
}

/// What was asked.
struct Asked {
    boards: Boards,
    table: Option<Table>,
}

enum Boards {
    One(Box<Query>),
    Range(Box<Sequence>),
}

impl Asked {
    /// The places of the queries; in a range, the values of n.
    fn places(&self) -> Range<usize> {
        match &self.boards {
            Boards::One(_) => 0..1,
            Boards::Range(range) => {
                *range.indices().start() as usize..*range.indices().end() as usize + 1
            }
        }
    }

    fn query(&self, place: usize) -> Result<Query, Error> {
        match &self.boards {
            Boards::One(query) => Ok((**query).clone()),
            Boards::Range(range) => range.query(place as u32),
        }
    }

    /// What the line of a query starts with.
    fn label(&self, place: usize) -> String {
        if matches!(self.boards, Boards::Range(_)) { format!("{place} ") } else { String::new() }
    }
}

pub(crate) fn run(args: &Args) -> Outcome {
    let mut problems = Problems::open(&args.problem, &args.limits)?;
    problems.description.convention = args.convention.convention()?;
    problems.description.rules = args.rules.rules();
    problems.description.n.clone_from(&args.range.n);
    if let Some(graphs) = problems.several() {
        return stream::run(args, graphs, problems);
    }
    let control = problems.timed;
    let asked = read(args, &problems.description, &control)?;
    match &asked.table {
        _ if args.dry_run => dry_run::run(args, &asked, &control),
        Some(table) => tables::run(args, &asked, table, &control),
        None => count_each(args, &asked, &control),
    }
}

fn table(args: &Args) -> Option<Table> {
    let flags = [
        (args.by_start, Table::ByStart),
        (args.by_move, Table::ByMove),
        (args.by_ends, Table::ByEnds),
    ];
    let extreme = args.statistic.extreme().map(|(extreme, it)| Table::Extreme(extreme, it));
    let table = flags.into_iter().find(|flag| flag.0).map(|flag| flag.1);
    table.or(args.by.clone().map(Table::By)).or(extreme)
}

fn read(args: &Args, description: &Description, control: &Control) -> Outcome<Asked> {
    let mut table = table(args);
    let boards = match (description.sequence()?, &table) {
        (Some(_), Some(Table::ByStart)) => {
            return Err(Failure::usage("--by-start takes one board, not a range"));
        }
        (Some(_), Some(_)) => {
            return Err(Failure::usage("a table or a statistic takes one board, not a range"));
        }
        (Some(range), None) => Boards::Range(range.into()),
        (None, _) => Boards::One(description.query()?.into()),
    };
    let statistic = match &mut table {
        Some(Table::By(statistic) | Table::Extreme(_, statistic)) => Some(statistic),
        _ => None,
    };
    let asked = Asked { boards, table: None };
    args.statistic.weigh(statistic, asked.query(asked.places().start)?.problem(), control)?;
    Ok(Asked { table, ..asked })
}

fn count_each(args: &Args, asked: &Asked, control: &Control) -> Outcome {
    let (mut done, mut effort, mut written) = (asked.places().start, Effort::default(), Ok(()));
    let write = |place, Counted { value, effort, .. }: &Counted<BigUint>| -> Outcome {
        match args.json {
            true => Ok(args.write_json(effort, &asked.query(place)?, value, &[])?),
            false => Ok(writeln!(Output::Standard, "{}{value}", asked.label(place))?),
        }
    };
    let mut take = |place, counted: Counted<BigUint>| {
        (done, written) = (place + 1, write(place, &counted));
        effort += &counted.effort;
        if written.is_ok() { Continue(()) } else { Break(()) }
    };
    let counted = match &asked.boards {
        Boards::One(query) => {
            args.apply(Count::new(&**query)).run(control).map(|it| _ = take(0, it))
        }
        Boards::Range(range) => {
            args.apply(Count::terms(range)).run(control, |n, it| take(n as usize, it))
        }
    };
    written?;
    counted.map_err(|error| advice::failure(error, args, asked, done, control))?;
    let last = asked.query(asked.places().end - 1)?;
    let subject = match asked.places().len() {
        1 => last.problem().to_string(),
        count => format!("{count} boards up to {}", last.problem()),
    };
    note(format_args!("{subject}: {}; {}", last.describe(), cost(&effort)));
    Ok(())
}

/// Prints the record of a count that the running command made.
pub(super) fn write_record(effort: &Effort, query: &Query, count: &BigUint) -> io::Result<()> {
    let mut record = effort.record(query, count);
    record.command = Some(shell::leaper_command(shell::own_arguments()));
    writeln!(Output::Standard, "{record}")
}

/// `frontier, 0.31 s, 23 MiB`.
pub(super) fn cost(effort: &Effort) -> String {
    let memory = peak_memory().map(|bytes| format!(", {}", bytes_in_words(bytes as f64)));
    format!("{effort}{}", memory.unwrap_or_default())
}
