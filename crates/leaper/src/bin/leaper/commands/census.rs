use std::io::{self, Write};

use leaper::{CensusRow, Convention, Count, Effort, Entries, Query, Symmetry};

use super::count::{cost, write_record};
use crate::batch::Problems;
use crate::failure::{Outcome, note};
use crate::limits::LimitArgs;
use crate::method_args::MethodArgs;
use crate::output::Output;
use crate::problem_args::ProblemArgs;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  leaper census 6x6
  leaper census 3x8 --open")]
pub(crate) struct Args {
    /// Write records for leaper check, a line each: the classes of each row, then both totals
    #[arg(long)]
    json: bool,

    /// Every automorphism of the graph is a symmetry, a torus's translations too
    #[arg(long)]
    automorphisms: bool,

    #[command(flatten)]
    way: MethodArgs,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let mut problems = Problems::open(&args.problem, &args.limits)?;
    problems.description.convention.automorphisms = args.automorphisms;
    let tally =
        problems.each(&mut Output::Standard, [args.json, true], |_, query, control, output| {
            let census = args.way.apply(Count::new(query)).census(control)?;
            if args.json {
                write_records(query, &census.value, &census.effort)?;
            } else {
                write!(output, "{}", Entries::Census(census.value))?;
            }
            let (problem, cost) = (query.problem(), cost(&census.effort));
            let (kind, ways) =
                (problem.kind(), if problem.is_directed() { "directed" } else { "undirected" });
            note(format_args!("{problem}: {kind}, {ways}, by whole symmetry group; {cost}"));
            Ok(())
        })?;
    tally.finish()
}

fn write_records(query: &Query, rows: &[CensusRow], effort: &Effort) -> io::Result<()> {
    let write =
        |convention, count| write_record(effort, &query.clone().with_convention(convention), count);
    let by_class = query.convention().clone().classes(true);
    // A record can name only the symmetries of a box.
    for row in rows.iter().filter(|_| !by_class.automorphisms) {
        let generators = row.generators.iter().copied();
        let group = generators.chain(row.generators.is_empty().then_some(Symmetry::IDENTITY));
        write(by_class.clone().symmetry(group.collect::<Vec<_>>()).exactly(true), &row.classes)?;
    }
    let tours = rows.iter().map(|row| &row.tours).sum();
    let classes = rows.iter().map(|row| &row.classes).sum();
    write(by_class, &classes)?;
    write(Convention::default(), &tours)
}
