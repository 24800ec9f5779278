use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Instant;

use leaper::job::{Job, Part, Run};
use leaper::time_in_words;

use crate::failure::{Failure, Outcome, note};
use crate::limits::LimitArgs;
use crate::shell;

#[derive(clap::Args)]
#[command(
    mut_arg("memory", |it| it.help("The most memory to use [default: as planned]")),
    after_help = "Examples:
  leaper job plan 6x7 --tasks 4 --dir tours
  leaper job run tours --part 1/2
  leaper job run tours --time-limit 2h
  leaper job run tours --part 2/2 --repeat"
)]
pub(super) struct Args {
    /// The job's folder
    dir: PathBuf,

    /// Run only these tasks, such as 7 or 0-3,7; they are numbered from 0
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = parse_tasks)]
    task: Vec<RangeInclusive<u64>>,

    /// Run only what one of several parts needs, such as 3/8; they are numbered from 1
    #[arg(long, value_name = "I/N", conflicts_with = "task")]
    part: Option<Part>,

    /// Run finished tasks again too, and exit with status 1 if one belies its receipt
    #[arg(long)]
    repeat: bool,

    /// First read every kept file in full, and redo the tasks of damaged ones
    #[arg(long, conflicts_with = "task")]
    verify: bool,

    /// The most that the folder may take [default: as planned]
    #[arg(long, value_name = "SIZE", value_parser = leaper::parse_bytes)]
    disk: Option<u64>,

    /// Start even if the disk is predicted to fill
    #[arg(long)]
    no_disk_check: bool,

    #[command(flatten)]
    limits: LimitArgs,
}

fn parse_tasks(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = first.trim().parse().and_then(|first| Ok(first..=last.trim().parse()?));
    range
        .ok()
        .filter(|range| !range.is_empty())
        .ok_or("write a task such as 7, or a range such as 0-3")
}

pub(super) fn run(args: &Args) -> Outcome {
    let (control, started) = (args.limits.control(), Instant::now());
    let job = Job::open(&args.dir)?;
    let run = Run::new(&job)
        .repeat(args.repeat)
        .verify(args.verify)
        .check_disk(!args.no_disk_check)
        .warn(&|warning| note(warning));
    let run = args.limits.memory.into_iter().fold(run, Run::memory);
    let run = args.disk.into_iter().fold(run, Run::disk);
    let run = args.part.into_iter().fold(run, Run::part);
    let ran = args.task.iter().cloned().fold(run, Run::tasks).run(&control)?;
    if let Some(task) = ran.refuted {
        return Err(Failure::refuted(format_args!(
            "task {task} does not give what its receipt says"
        )));
    }
    if args.repeat || ran.confirmed > 0 {
        note(format_args!("{} of {} tasks confirmed an earlier receipt", ran.confirmed, ran.tasks));
    }
    if args.task.is_empty() {
        note(format_args!(
            "done in {}; for the answer{}: {}",
            time_in_words(started.elapsed().as_secs_f64()),
            if args.part.is_some() { ", once the receipts of all parts are here" } else { "" },
            shell::leaper_command(["job", "merge", &args.dir.to_string_lossy()])
        ));
    }
    Ok(())
}
