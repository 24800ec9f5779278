use std::io::Write;
use std::path::PathBuf;

use leaper::job::{Answer, Job};
use leaper::{Entries, bytes_in_words, time_in_words};

use crate::failure::{Outcome, note};
use crate::limits::LimitArgs;
use crate::output::OutputArgs;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  leaper job plan 6x6 --dir tours && leaper job run tours
  leaper job merge tours
  leaper job merge tours --json -o record.json")]
pub(super) struct Args {
    /// The job's folder
    dir: PathBuf,

    /// Print a result record, which leaper check reads
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args) -> Outcome {
    let control = args.limits.control();
    let job = Job::open(&args.dir)?;
    let merged = job.merge(&control)?;
    let mut output = args.output.create()?;
    match job.answer() {
        _ if args.json => {
            job.records(&merged).iter().try_for_each(|it| writeln!(output, "{it}"))?
        }
        Answer::ByStart => {
            write!(output, "{}", Entries::Starts(job.problem().clone(), merged.counts.clone()))?
        }
        Answer::List => job.write_tours(&mut output, &control)??,
        _ => writeln!(output, "{}", merged.counts[0])?,
    }
    output.finish()?;
    let listed = (job.answer() == Answer::List).then(|| format!("{} listed, ", merged.counts[0]));
    let memory = merged.peak_memory.map(|bytes| format!(", {}", bytes_in_words(bytes as f64)));
    note(format_args!(
        "{}; {}{} tasks, {}{}",
        *job,
        listed.unwrap_or_default(),
        job.task_count(),
        time_in_words(merged.seconds),
        memory.unwrap_or_default()
    ));
    Ok(())
}
