//! A job gives what `count` and `list` give, and the checker accepts it.

use std::fs;

use serde_json::Value;

use super::{COUNT, Job, SMALL, files, frozen};
use crate::support::{leaper, leaper_with_input};

const PROBLEMS: [&str; 19] = [
    "5x6",
    "3x12 --directed",
    "5x5 --open",
    "5x5 --open --from a1",
    "4x5 --open --from a1 --to b4",
    "5x5 --open --classes",
    "6x6 --symmetry half-turn --exactly",
    "6x6 --symmetry quarter-turn --classes",
    "3x4 --piece king --symmetry left-right",
    "4x5 --piece wazir --surface torus",
    "3x4 --surface klein --classes",
    "5x5 --without c3",
    "2x2x2 --piece wazir --classes",
    "3x3",
    "4x4 --open",
    "1x1 --open",
    "6x6 --use a1-b3-c5 --avoid c3-e4 --classes",
    "6x6 --use b3-c5 --symmetry half-turn",
    "--board crates/leaper/tests/cli/samples/clues.txt --open",
];

#[test]
fn counts_agree_with_count_by_either_engine_and_are_valid() {
    for problem in PROBLEMS {
        let expected = leaper(&format!("count {problem}"));
        for method in ["auto", "search"] {
            let job = Job::planned(&format!("{problem} --method {method} --tasks 2"));
            assert_eq!(job.result(), expected.answer(), "{problem} by {method}");
            let check = job.leaper("check");
            let is_proved = job.json("manifest.json").get("certificate").is_some();
            check.is_valid_with(&[if is_proved { "no tour" } else { "a full recount" }]);
            assert!(!check.stdout.contains("unproved"), "{problem} by {method}: {check:?}");
        }
    }
}

#[test]
fn lists_agree_with_list_and_are_valid() {
    let sorted =
        |text: &str| text.lines().map(str::to_owned).collect::<std::collections::BTreeSet<_>>();
    for problem in PROBLEMS.into_iter().filter(|problem| !problem.contains("--surface")) {
        let job = Job::planned(&format!("{problem} --list --tasks 3"));
        let (listed, expected) = (job.result(), leaper(&format!("list {problem}")));
        assert_eq!(listed.lines().count(), expected.answer().lines().count(), "{problem}");
        assert_eq!(sorted(&listed), sorted(expected.answer()), "{problem}");
        let findings =
            if listed.is_empty() { &[][..] } else { &["all different", "a full recount"] };
        job.leaper("check").is_valid_with(findings);
    }
}

#[test]
fn a_table_by_start_is_that_of_count() {
    let job = Job::planned("5x5 --open --by-start");
    assert_eq!(job.result(), leaper("count 5x5 --open --by-start").answer());
    job.leaper("check").is_valid_with(&["1728"]);
    let records = job.leaper("job merge --json");
    leaper_with_input("check -", records.answer()).is_valid_with(&["304 (open, one end at a1"]);
}

#[test]
fn every_route_gives_the_count_and_samples_of_every_pass_are_redone() {
    for (problem, count) in
        [("6x6", "9862"), ("5x6 --open", "18784"), ("6x7 --symmetry up-down", "530")]
    {
        let expected = leaper(&format!("count {problem}"));
        assert_eq!(expected.answer(), count);
        for options in ["--route 1", "--route 2 --keep-layers"] {
            let job = Job::planned(&format!("{problem} --tasks 2 {options}"));
            assert_eq!(job.result(), count, "{problem} {options}");
            job.leaper("check --seed 5")
                .is_valid_with(&["sampled groups of states redone", "every move exactly once"]);
        }
    }
}

#[test]
fn tasks_run_one_at_a_time_in_any_order_and_twice() {
    let job = Job::planned(SMALL);
    let last = job.tasks(job.passes().len() - 1).end - 1;
    job.leaper("job merge").fails(3, &format!("missing: 0-{last}"));
    job.leaper(&format!("job run --task {last}")).fails(3, "needs tasks 0-");
    job.leaper(&format!("job run --task {}", last + 1)).fails(2, "there is no task");
    job.leaper("check").is_plausible_with(&["unfinished"]);
    loop {
        let ready = job.leaper("job status --ready");
        let Some(task) = ready.answer().lines().last() else { break };
        for _ in 0..2 {
            job.leaper(&format!("job run --task {task}")).answer();
        }
    }
    assert_eq!(job.leaper("job merge").answer(), COUNT);
    assert!(
        job.leaper("job status")
            .answer()
            .starts_with(&format!("{0} of {0} tasks are done", last + 1))
    );
}

#[test]
fn the_prover_is_asked_first_and_nothing_hopeless_is_planned() {
    let job = Job::planned("4x100");
    assert!(job.passes().is_empty());
    assert_eq!(job.result(), "0");
    assert!(job.leaper("job merge --json").answer().contains(r#""method":"proof""#));
    job.leaper("check").is_valid_with(&["proof that there is no tour"]);
    for options in ["130x130", "130x130 --list", "130x130 --method search"] {
        Job::empty().leaper(&format!("job plan {options} --dir")).fails(3, "");
    }
}

#[test]
fn a_record_names_the_builds_that_did_the_work() {
    let job = Job::copy_of(&frozen("frontier-v1"));
    job.result();
    let record: Value = serde_json::from_str(job.leaper("job merge --json").answer()).unwrap();
    assert_eq!(record["builds"], serde_json::json!([null, record["leaper"]]));
}

#[test]
fn less_memory_makes_more_tasks() {
    let tasks = |memory: &str| {
        let status =
            Job::planned(&format!("8x8 --tasks 1 --memory {memory}")).leaper("job status --json");
        let status: Value = serde_json::from_str(status.answer()).unwrap();
        let passes = status["passes"].as_array().unwrap().iter();
        passes.map(|pass| pass["tasks"].as_u64().unwrap()).max().unwrap()
    };
    assert_eq!(tasks("4G"), 1);
    assert!(tasks("80M") > 2);
    Job::empty().leaper("job plan 8x8 --memory 16M --dir").fails(3, "need --memory");
}

/// Its last tasks run short of memory, and are done again on another thread.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn freed_memory_does_not_take_a_run_past_its_cap() {
    let job = Job::planned("8x8 --open --memory 400M --tasks 3");
    job.leaper("job run --memory 300M --threads 2").answer();
    let record: Value = serde_json::from_str(job.leaper("job merge --json").answer()).unwrap();
    assert_eq!(record["count"], "9795914085489952");
    assert!(record["peak_memory_bytes"].as_u64().unwrap() <= 300 << 20, "{record}");
}

#[test]
fn a_plan_spoils_nothing_that_is_in_its_folder() {
    let job = Job::finished(SMALL);
    let before = files(&job.path);
    job.leaper(&format!("job plan {SMALL} --dir")).answer();
    job.leaper("job plan 5x6 --dir").fails(2, "holds another job");
    assert_eq!(files(&job.path), before);
    fs::remove_file(job.path.join("manifest.json")).unwrap();
    job.leaper("job plan 5x6 --dir").fails(2, "holds other files");
    job.leaper("job run").fails(2, "there is no job here");
    job.leaper("check").fails(2, "holds no job");
}

#[test]
fn frozen_jobs_of_every_version_are_resumed_and_checked() {
    for (name, count) in [
        ("frontier-v1", "1067638"),
        ("search-v1", "8"),
        ("frontier-v2", "55488142"),
        ("search-v2", "8"),
    ] {
        let job = Job::copy_of(&frozen(name));
        let first = fs::read(job.path.join("receipts/0.json")).unwrap();
        job.leaper("job merge").fails(3, "missing");
        assert_eq!(job.result(), count);
        assert_eq!(fs::read(job.path.join("receipts/0.json")).unwrap(), first);
        job.leaper("check").is_valid_with(&["exactly once"]);
    }
}

#[test]
fn frozen_receipts_and_proofs_are_confirmed() {
    let job = Job::copy_of(&frozen("frontier-v2"));
    let run = job.leaper("job run --repeat");
    run.fails(0, "tasks confirmed an earlier receipt");
    assert!(!run.stderr.starts_with("0 of"), "{run:?}");
    Job::copy_of(&frozen("proof-v2")).leaper("check").is_valid_with(&["no tour"]);
}
