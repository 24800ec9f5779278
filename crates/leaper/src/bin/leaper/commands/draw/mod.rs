//! `leaper draw`: a picture of what another command wrote.

mod style_args;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use leaper::InputFile;
use leaper::draw::{Draw, Drawn, Format, Reading};

use self::style_args::StyleArgs;
use crate::failure::{Failure, Outcome};
use crate::limits::LimitArgs;
use crate::output::Output;
use crate::problem_args::ProblemFlags;
use crate::rule_args::RuleArgs;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  leaper find 8x8 --format grid | leaper draw - -o tour.svg --show both
  leaper prove 4x4 --open --json | leaper draw - -o proof.png
  leaper draw --size 8x8 --black-and-white -o board.pdf")]
pub(crate) struct Args {
    /// Tours, certificates, a colouring argument, a witness, counts or a puzzle; - is standard input.
    /// With none, the problem's empty board
    #[arg(value_name = "FILE")]
    path: Option<PathBuf>,

    /// The picture: a name that ends in .svg, .png, .pdf or .tex, or - for SVG on standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// What the file holds, if that is not plain from its text
    #[arg(long = "as", value_name = "KIND", value_parser = reading_parser())]
    reading: Option<Reading>,

    /// Take the entries of a grid that have no number for holes
    #[arg(long)]
    holes: bool,

    /// Solve a puzzle, and draw that in place of its sheet
    #[arg(long)]
    solution: bool,

    /// Draw only the first N tours or proofs
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroUsize>,

    /// Spread a phrase along the tour, as a word puzzle; --show lines gives the solution
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    phrase: Option<String>,

    /// The width of the picture [default: 40 to a cell, 80 in PNG; 96 are an inch]
    #[arg(long, value_name = "PIXELS")]
    width: Option<u32>,

    #[command(flatten)]
    style: StyleArgs,

    #[command(flatten, next_help_heading = "Problem")]
    flags: ProblemFlags,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

const READINGS: [(&str, &str); 7] = [
    ("tours", "Lists of cells or numbered grids"),
    ("counts", "A grid of numbers, or a table by move or ends, for a heat map"),
    ("ends", "The output of count --by-ends"),
    ("values", "The output of count --by, or a b-file, for a bar chart"),
    ("puzzle", "A drawing of a board, with any clues"),
    ("path", "Cells in order, which need not be all"),
    ("cells", "Cells, to be drawn with every move between two of them"),
];

fn reading_parser() -> impl TypedValueParser<Value = Reading> {
    let names = READINGS.map(|(name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Reading>())
}

pub(crate) fn run(args: &Args) -> Outcome {
    let control = args.limits.control();
    let is_standard = args.output == Path::new("-");
    let format = if is_standard { Format::Svg } else { Format::named_by(&args.output)? };
    let mut description = args.flags.description(&control)?;
    description.rules = args.rules.rules();
    let drawn = args
        .path
        .as_deref()
        .map_or_else(Draw::board, Draw::file)
        .solution(args.solution)
        .about(description)
        .holes(args.holes)
        .reading(args.reading)
        .limit(args.limit.map(usize::from))
        .phrase(args.phrase.clone())
        .style(args.style.style()?)
        .run(&control)?;
    let bytes = match drawn {
        Drawn::Page(page) => page.bytes(format, args.width)?,
        Drawn::Invalid(fault) => {
            let file =
                args.path.as_deref().map_or_else(|| "the puzzle".to_owned(), InputFile::label);
            return Err(Failure::refuted(format_args!("{file} is invalid: {fault}")));
        }
    };
    let mut output = Output::file(&args.output)?;
    output.write_all(&bytes)?;
    output.finish()
}
