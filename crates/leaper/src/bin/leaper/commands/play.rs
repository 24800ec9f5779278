//! `leaper play`: sets up a game, and saves what the player asks to.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use leaper::{Control, InputFile, Kind, Place, Problem, cells_named};
use leaper_play::{Game, Hints, Players, Setup};

use crate::failure::{Failure, Outcome};
use crate::limits::LimitArgs;
use crate::output::Output;
use crate::problem_args::ProblemArgs;
use crate::progress;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  leaper play 6x6
  leaper play --board puzzle.txt --no-hints
  leaper play --phrase 'the knight is the only piece that jumps'
  leaper play 8x8 --tourney")]
pub(crate) struct Args {
    /// Where the key s saves [default: tour.txt, or tour-2.txt and so on if that exists]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Go on from the cells that were saved in this file
    #[arg(long, value_name = "FILE", conflicts_with = "phrase")]
    resume: Option<PathBuf>,

    /// Hide Warnsdorff's numbers and the prover's verdicts, until the key h asks for them
    #[arg(long, conflicts_with_all = ["phrase", "tourney"])]
    no_hints: bool,

    /// A word puzzle: recover this phrase, which is spread along an open tour
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    phrase: Option<String>,

    /// Chooses the tour of a word puzzle, or the starts of Tourney [default: at random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    #[command(flatten)]
    tourney: TourneyArgs,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Tourney")]
struct TourneyArgs {
    /// Two pieces take turns, visited cells vanish, and whoever cannot move loses
    #[arg(long, conflicts_with_all = ["output", "resume", "phrase", "open", "from", "to"])]
    tourney: bool,

    /// The cells of White and Black, such as a1,h7
    #[arg(long, value_name = "CELLS", requires = "tourney")]
    starts: Option<String>,

    /// The computer plays White, and moves first
    #[arg(long, requires = "tourney")]
    second: bool,

    /// Two people play each other
    #[arg(long, requires = "tourney", conflicts_with = "second")]
    two_players: bool,

    /// The computer's time for a move: seconds, or 200ms [default: 1]
    #[arg(long, value_name = "TIME", value_parser = leaper::parse_duration, requires = "tourney")]
    think: Option<Duration>,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let mut file = args.output.clone();
    let save = |line: &str| {
        let path = file.get_or_insert_with(unused_name);
        save(path, line).map(|()| path.display().to_string()).map_err(|failure| failure.to_string())
    };
    // The game ends itself when time is up, since it must give the terminal back.
    let control =
        args.limits.untimed().with_time_limit(args.limits.time_limit.unwrap_or(Duration::MAX));
    let game = game(args, &control)?;
    progress::clear();
    Ok(game.run(save)?)
}

fn game(args: &Args, control: &Control) -> Outcome<Game> {
    let mut description = args.problem.description(control)?;
    let size = if args.phrase.is_some() { "5x5" } else { "8x8" };
    description.place.get_or_insert_with(|| Place::Size(size.to_owned()));
    description.kind = description.kind.or(args.phrase.is_some().then_some(Kind::Open));
    let query = description.query()?;
    let (problem, seed) =
        (query.problem(), args.seed.unwrap_or_else(|| RandomState::new().hash_one(())));
    if args.tourney.tourney {
        return Ok(Game::tourney(problem, &args.tourney.setup(problem, seed)?, control)?);
    }
    let is_closed = problem.kind() == Kind::Closed;
    if is_closed && description.to.is_some() {
        return Err(Failure::usage("a closed tour ends where it began; for --to add --open"));
    }
    let from = description.from.map(|name| problem.vertex(&name)).transpose()?;
    if let Some(phrase) = &args.phrase {
        if is_closed && from.is_some() {
            return Err(Failure::usage("a word puzzle takes --from only for an open tour"));
        }
        return Ok(Game::word_puzzle(problem, phrase, seed, control)?);
    }
    let opening = match &args.resume {
        Some(path) => {
            let text = InputFile::open(path, control)?.text()?;
            cells_named(&text, problem).map_err(|error| error.within(InputFile::label(path)))?
        }
        None => from.into_iter().collect(),
    };
    if from.is_some() && from.as_ref() != opening.first() {
        return Err(Failure::usage("the saved cells do not start at --from"));
    }
    let hints = if args.no_hints { Hints::Hidden } else { Hints::Shown };
    Ok(Game::tour(problem, &opening, hints, control)?)
}

impl TourneyArgs {
    fn setup(&self, problem: &Problem, seed: u64) -> Outcome<Setup> {
        let mut setup = Setup::default();
        setup.seed = seed;
        setup.time = self.think.unwrap_or(setup.time);
        setup.players = match (self.two_players, self.second) {
            (true, _) => Players::TwoPeople,
            (_, true) => Players::ComputerFirst,
            _ => Players::PersonFirst,
        };
        if let Some(names) = &self.starts {
            let cells = cells_named(names, problem).map_err(|error| error.within("--starts"))?;
            let two = cells
                .try_into()
                .map_err(|_| Failure::usage("--starts takes two cells, such as a1,h7"));
            setup.starts = Some(two?);
        }
        Ok(setup)
    }
}

fn unused_name() -> PathBuf {
    let (mut name, mut number) = (PathBuf::from("tour.txt"), 1);
    while name.symlink_metadata().is_ok() {
        number += 1;
        name = format!("tour-{number}.txt").into();
    }
    name
}

fn save(path: &Path, line: &str) -> Outcome {
    let mut output = Output::file(path)?;
    output.write_all(line.as_bytes())?;
    output.finish()
}
