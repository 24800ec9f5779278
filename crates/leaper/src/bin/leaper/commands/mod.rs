//! One module for each command.

mod census;
mod check;
mod completions;
mod count;
mod draw;
mod estimate;
mod find;
mod graph;
mod job;
mod list;
mod manual;
mod optimise;
mod play;
mod prove;
mod puzzle;
mod recurrence;
mod sample;

use clap::Subcommand;

use crate::failure::Outcome;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Count tours exactly
    Count(count::Args),
    /// Count the tours and classes of each symmetry group
    Census(census::Args),
    /// Find the linear recurrence of the counts of a family of boards
    Recurrence(recurrence::Args),
    /// Draw tours uniformly at random, one a line
    Sample(sample::Args),
    /// Check tours, a certificate, a colouring argument or a result
    Check(check::Args),
    /// Draw tours, a proof, counts or a puzzle as SVG, PNG, PDF or TikZ
    Draw(draw::Args),
    /// Estimate a count that is beyond exact reach, with a standard error
    Estimate(estimate::Args),
    /// Decide whether a tour exists, with a tour or a proof that there is none
    Prove(prove::Args),
    /// Find one tour at any size, or say why there is none
    Find(find::Args),
    /// Write a problem's graph for other programs
    Graph(graph::Args),
    /// Run a long count or list as a folder of tasks that survives interruption
    Job(job::Args),
    /// List tours, one a line
    List(list::Args),
    /// Make a grid of clues that has exactly one solution
    Puzzle(puzzle::Args),
    /// Play a tour, a puzzle, a word puzzle or Tourney in the terminal
    Play(play::Args),
    /// Add the fewest cells around a board so that it has a tour
    #[command(after_help = optimise::EXTEND_EXAMPLES)]
    Extend(optimise::Args),
    /// Remove the fewest cells so that the rest has a tour
    #[command(after_help = optimise::TRIM_EXAMPLES)]
    Trim(optimise::Args),
    /// Find the longest cycle or path that never crosses itself
    #[command(after_help = optimise::UNCROSSED_EXAMPLES)]
    Uncrossed(optimise::Args),
    /// Find the nightrider's tour of fewest rides, or its longest
    Nightrider(optimise::NightriderArgs),
    /// Write a script with which a shell completes leaper's commands and options
    Completions(completions::Args),
    /// Write the manual pages, for man
    Manual(manual::Args),
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Count(args) => count::run(&args),
            Self::Census(args) => census::run(&args),
            Self::Recurrence(args) => recurrence::run(&args),
            Self::Sample(args) => sample::run(&args),
            Self::Check(args) => check::run(&args),
            Self::Draw(args) => draw::run(&args),
            Self::Estimate(args) => estimate::run(&args),
            Self::Prove(args) => prove::run(&args),
            Self::Find(args) => find::run(&args),
            Self::Graph(args) => graph::run(&args),
            Self::Job(args) => job::run(&args),
            Self::List(args) => list::run(&args),
            Self::Puzzle(args) => puzzle::run(&args),
            Self::Play(args) => play::run(&args),
            Self::Extend(args) => optimise::run(&args, leaper::Objective::Extend),
            Self::Trim(args) => optimise::run(&args, leaper::Objective::Trim),
            Self::Uncrossed(args) => optimise::run(&args, leaper::Objective::Uncrossed),
            Self::Nightrider(args) => optimise::nightrider(&args),
            Self::Completions(args) => completions::run(&args),
            Self::Manual(args) => manual::run(&args),
        }
    }
}
