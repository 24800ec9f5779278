//! What Slurm is told. `.ci/check_slurm` uses the real one.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::{COUNT, Job, SMALL};
use crate::support::{Run, finish};

/// It notes its arguments, and runs the array at once unless it is to hold it.
const SBATCH: &str = r#"#!/bin/sh
here=${0%/*}
echo "$*" >>"$here/calls"
id=$(($(wc -l <"$here/calls") + 100))
for word; do
    case $word in
    --array=*) last=${word#*0-} ;;
    --hold) echo "$id" | tee -a "$here/queue"; exit ;;
    --refuse=$id) echo "sbatch: error: too many jobs" >&2; exit 1 ;;
    esac
done
while [ "$1" != /dev/stdin ]; do shift; done
shift
script=$(cat)
for member in $(seq 0 "${last%\%*}"); do
    SLURM_ARRAY_TASK_ID=$member sh -c "$script" script "$@" || exit
done
echo "$id"
"#;
const SQUEUE: &str = "#!/bin/sh\ncat \"${0%/*}/queue\" 2>/dev/null || true\n";
const SCANCEL: &str = "#!/bin/sh\necho \"$*\" >\"${0%/*}/cancelled\"\nrm \"${0%/*}/queue\"\n";
const SCONTROL: &str = "#!/bin/sh\necho 'MaxArraySize  = 4'\necho 'MaxJobCount   = 500'\n";

impl Job {
    fn with_slurm(self) -> Self {
        let scratch = self.path.parent().unwrap();
        for (name, script) in
            [("sbatch", SBATCH), ("squeue", SQUEUE), ("scancel", SCANCEL), ("scontrol", SCONTROL)]
        {
            // A shell writes the file, since one that this process had open might still be busy.
            let mut writer = Command::new("sh");
            writer.args(["-c", "cat >$0", name]).current_dir(scratch);
            finish(&mut writer, script.as_bytes()).answer();
            fs::set_permissions(scratch.join(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
        self
    }

    fn submit(&self, own: &str, options: &str) -> Run {
        let mut command = self.command(&format!("job submit {own}"));
        command.env("PATH", format!("{}:/usr/bin:/bin", self.path.parent().unwrap().display()));
        finish(command.arg("--").args(options.split_whitespace()), b"")
    }

    fn noted(&self, file: &str) -> Vec<String> {
        let text = fs::read_to_string(self.path.with_file_name(file)).unwrap_or_default();
        text.lines().map(str::to_owned).collect()
    }
}

#[test]
fn submit_chains_an_array_for_each_pass_that_is_left() {
    let job = Job::after_passes(SMALL, 1).with_slurm();
    assert!(
        job.submit("--memory 1G", "--time=5").answer().starts_with("101 tasks 1-3\n102 tasks 4-")
    );
    let calls = job.noted("calls");
    assert_eq!(calls.len(), job.passes().len() - 1);
    assert!(calls[0].contains("--mem=1024M --time=5") && !calls[0].contains("--dep"), "{calls:?}");
    assert!(
        calls[0].contains("--output=/") && calls[0].contains("'%%j/logs/%A_%a.out"),
        "{calls:?}"
    );
    assert!(calls.iter().any(|call| call.contains("--dependency=afterok:101")), "{calls:?}");
    assert_eq!(job.leaper("job merge").answer(), COUNT);
    assert!(job.submit("", "").stderr.contains("no task is left"));
}

#[test]
fn a_dry_run_queues_and_writes_nothing() {
    let job = Job::planned(SMALL).with_slurm();
    let plain = job.submit("--dry-run", "");
    assert!(
        plain.answer().starts_with("# 1 tasks 0\nsbatch ") && plain.stdout.contains("--mem=2048M")
    );
    assert!(!job.submit("--dry-run", "--mem-per-cpu=1G").answer().contains("--mem="));
    assert!(job.noted("calls").is_empty() && !job.path.join("logs").exists());
}

#[test]
fn a_second_submission_adds_nothing_and_one_that_fails_leaves_nothing() {
    let job = Job::planned(SMALL).with_slurm();
    job.submit("", "--refuse=103 --hold").fails(2, "too many jobs");
    assert_eq!(job.noted("cancelled"), ["101 102"]);
    job.submit("", "--hold").answer();
    let calls = job.noted("calls").len();
    let again = job.submit("", "--hold");
    assert!(again.answer().is_empty() && again.stderr.contains("already queued"), "{again:?}");
    assert_eq!(job.noted("calls").len(), calls);
}

#[test]
fn a_short_queue_gets_several_tasks_in_each_of_its_jobs() {
    let job = Job::planned("6x6 --method search --tasks 30").with_slurm();
    job.submit("--max-jobs 0", "").fails(3, "room for 0 jobs");
    assert_eq!(job.submit("--max-jobs 6", "").answer(), "101 tasks 0-19\n102 tasks 20-29");
    assert!(job.noted("calls")[1].ends_with(" 20-24 25-29"));
    assert_eq!(job.leaper("job merge").answer(), "9862");
}
