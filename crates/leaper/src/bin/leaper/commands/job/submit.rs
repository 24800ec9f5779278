use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use leaper::job::{Job, Submit, Submitted, in_ranges};
use serde_json::json;

use crate::failure::{Failure, Outcome, note};
use crate::limits::LimitArgs;
use crate::output::Output;
use crate::shell;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  leaper job plan 6x7 --dir tours
  leaper job submit tours --dry-run --memory 4G -- --time=1:00:00 --cpus-per-task=8")]
pub(super) struct Args {
    /// The job's folder, which every node must see
    dir: PathBuf,

    /// The memory of each task [default: as planned]
    #[arg(long, value_name = "SIZE", value_parser = leaper::parse_bytes)]
    memory: Option<u64>,

    /// Queue at most N of Slurm's jobs [default: half of the room under MaxJobCount]
    #[arg(long, value_name = "N")]
    max_jobs: Option<usize>,

    /// Print the sbatch commands, and queue nothing
    #[arg(long)]
    dry_run: bool,

    /// Print each array as a line of JSON
    #[arg(long)]
    json: bool,

    /// Submit even if the disk is predicted to fill
    #[arg(long)]
    no_disk_check: bool,

    /// Options for sbatch, such as --time=1:00:00 --cpus-per-task=8
    #[arg(last = true, value_name = "SBATCH OPTIONS")]
    options: Vec<OsString>,
}

pub(super) fn run(args: &Args) -> Outcome {
    // A signal must not leave the job half submitted.
    crate::signals::cancel_first();
    let control = LimitArgs::default().control();
    let job = Job::open(&args.dir)?;
    let leaper = std::env::current_exe()
        .map_err(|error| Failure::usage(format_args!("cannot find this program: {error}")))?;
    let submit = Submit::new(&job, leaper)
        .options(args.options.clone())
        .check_disk(!args.no_disk_check)
        .dry_run(args.dry_run);
    let submit = args.memory.into_iter().fold(submit, Submit::memory);
    let arrays = match args.max_jobs.into_iter().fold(submit, Submit::max_jobs).run(&control)? {
        Submitted::Now(arrays) => arrays,
        Submitted::Before(ids) => {
            let ids = Vec::from_iter(ids.iter().map(u64::to_string)).join(" ");
            note(format_args!("the job is already queued; to start afresh, first: scancel {ids}"));
            return Ok(());
        }
    };
    if arrays.is_empty() {
        note("no task is left");
    }
    for array in arrays {
        let (id, tasks) = (array.id, in_ranges(&array.tasks));
        let command =
            shell::command("sbatch", array.arguments.iter().map(|it| it.to_string_lossy()));
        let line = match (args.json, args.dry_run) {
            (true, _) => json!({"id": id, "tasks": array.tasks, "command": command}).to_string(),
            (_, true) => format!("# {id} tasks {tasks}\n{command}"),
            _ => format!("{id} tasks {tasks}"),
        };
        writeln!(Output::Standard, "{line}")?;
    }
    Ok(())
}
