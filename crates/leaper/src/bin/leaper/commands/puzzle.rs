//! `leaper puzzle`: a grid of clues that has one solution.

use std::io::Write;

use leaper::Puzzle;

use crate::failure::{Failure, Outcome, note};
use crate::limits::LimitArgs;
use crate::output::OutputArgs;
use crate::problem_args::ProblemArgs;
use crate::rule_args::RuleArgs;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  leaper puzzle 8x8 --seed 1 -o puzzle.txt
  leaper draw puzzle.txt -o sheet.pdf
  leaper draw puzzle.txt --solution -o solution.pdf
  leaper puzzle 6x6 --piece king --open

The drawing holds the board and the clues. Give the piece and the other flags again with it.")]
pub(crate) struct Args {
    /// Another seed gives another puzzle, and the same seed the same
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Write the certificate of the solution, whose problem has the clues, as one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let control = args.limits.control();
    let mut description = args.problem.description(&control)?;
    description.rules = args.rules.rules();
    let (query, mut output) = (description.query()?, args.output.create()?);
    let (problem, kind) = (query.problem(), query.problem().kind());
    let clued = Puzzle::new(&query).seed(args.seed).run(&control)?;
    let clued =
        clued.ok_or_else(|| Failure::refuted(format_args!("{problem} has no such {kind} tour")))?;
    if args.json {
        let names = Vec::from_iter(clued.solution.iter().map(|&cell| problem.vertex_name(cell)));
        write!(
            output,
            "{}",
            leaper::Query::from(&clued.problem).with_rules(description.rules).claim(&names)
        )?;
    } else {
        write!(output, "{clued}")?;
    }
    output.finish()?;
    note(format_args!(
        "{problem}: {kind}; {} clues, by seed {}",
        clued.problem.clues().len(),
        args.seed
    ));
    Ok(())
}
