use std::io::Write;
use std::path::PathBuf;

use leaper::job::{Answer, Job, Plan};
use leaper::{bytes_in_words, time_in_words};

use crate::convention_args::ConventionArgs;
use crate::failure::{Outcome, note};
use crate::limits::LimitArgs;
use crate::method_args::MethodArgs;
use crate::output::Output;
use crate::problem_args::ProblemArgs;
use crate::shell;

#[derive(clap::Args)]
#[command(
    mut_arg("memory", |it| it.help("The memory that each task must fit [default: 2G]")),
    after_help = "Examples:
  leaper job plan 6x8 --dir count
  leaper job plan 8x8 --memory 256M --disk 200M --dir small
  leaper job plan 5x5 --open --list --dir list"
)]
pub(super) struct Args {
    /// A new or empty folder for the job
    #[arg(long, value_name = "DIR")]
    dir: PathBuf,

    /// The most that the folder may take, such as 48G [default: what the disk has]
    #[arg(long, value_name = "SIZE", value_parser = leaper::parse_bytes)]
    disk: Option<u64>,

    /// List the tours instead of counting them
    #[arg(long, conflicts_with = "by_start")]
    list: bool,

    /// With --open: count the tours from each cell
    #[arg(long)]
    by_start: bool,

    #[command(flatten)]
    way: MethodArgs,

    /// Split each pass into N tasks, or more if memory or disk ask
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1 << 16))]
    tasks: Option<u64>,

    /// Keep every layer for an audit, instead of samples
    #[arg(long)]
    keep_layers: bool,

    /// Print the forecast as leaper job status --json does
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    convention: ConventionArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args) -> Outcome {
    let control = LimitArgs { memory: None, ..args.limits }.control();
    let mut description = args.problem.description(&control)?;
    description.convention = args.convention.convention()?;
    let answer = match (args.list, args.by_start) {
        (true, _) => Answer::List,
        (_, true) => Answer::ByStart,
        _ => Answer::Count,
    };
    let plan = Plan::new(description.query()?)
        .answer(answer)
        .method(args.way.method())
        .route(args.way.route)
        .keep_layers(args.keep_layers)
        .command(shell::leaper_command(shell::own_arguments()));
    let plan = args.limits.memory.into_iter().fold(plan, Plan::memory);
    let plan = args.disk.into_iter().fold(plan, Plan::disk);
    let job = args.tasks.into_iter().fold(plan, Plan::tasks).run(&args.dir, &control)?;
    match args.json {
        true => writeln!(Output::Standard, "{}", job.to_json(&job.status(&control)?))?,
        false => write_forecast(&job, &mut Output::Standard)?,
    }
    if job.forecast().memory_bytes > job.memory() {
        note("a task may outgrow --memory; the run would then stop, and could go on with more");
    }
    let folder = args.dir.to_string_lossy();
    note(format_args!("to start it: {}", shell::leaper_command(["job", "run", &folder])));
    Ok(())
}

fn write_forecast(job: &Job, out: &mut impl Write) -> std::io::Result<()> {
    let forecast = job.forecast();
    let [memory, disk, least] = [forecast.memory_bytes, forecast.disk_bytes, job.least_disk()]
        .map(|bytes| bytes_in_words(bytes as f64));
    writeln!(out, "{}", **job)?;
    writeln!(out, "method  {}", job.method())?;
    writeln!(out, "passes  {}", job.passes().len())?;
    writeln!(out, "tasks   {}", job.task_count())?;
    writeln!(out, "time    about {} on one core", time_in_words(forecast.seconds))?;
    writeln!(out, "memory  about {memory} for a task")?;
    writeln!(out, "disk    about {disk} at most, and {least} if it is short")?;
    writeln!(out, "parts   each repeats about {}", time_in_words(job.shared_seconds()))
}
