use crate::support::{leaper, leaper_with_input};

#[test]
fn the_number_comes_first_and_the_checker_accepts_both_forms() {
    for (arguments, value) in [
        ("extend 2x200", "6"),
        ("extend 3x3 --open --from b2", "1"),
        ("trim 3x6", "4"),
        ("trim 4x4 --surface cylinder", "2"),
        ("uncrossed 5x5 --open", "10"),
        ("uncrossed 3x3", "0"),
        ("nightrider fewest 6x6 --open", "30"),
        ("nightrider longest 6x6", "62"),
    ] {
        let plain = leaper(arguments);
        assert_eq!(plain.answer().lines().next(), Some(value), "{arguments}");
        assert!(plain.answer().contains("status: proved optimal"), "{plain:?}");
        for witness in [plain, leaper(&format!("{arguments} --json"))] {
            let checked = leaper_with_input("check - --effort 0.1", witness.answer());
            let is_in_reach = !(arguments.contains("2x200") || arguments.contains("6x6"));
            assert!(checked.status == 0 || checked.status == 3 && !is_in_reach, "{checked:?}");
        }
    }
}

#[test]
fn the_checker_refuses_a_better_number_than_the_witness_has() {
    let forged = leaper("trim 3x6").answer().replacen('4', "2", 1);
    let run = leaper_with_input("check -", forged);
    assert_eq!(run.status, 1, "{run:?}");
    assert!(run.stdout.contains("the value is 4, not 2"), "{run:?}");
}

#[test]
fn a_graph_can_be_trimmed() {
    let graph = "--graph crates/graph/tests/graph/samples/petersen.g6";
    let run = leaper(&format!("trim {graph}"));
    assert!(run.answer().starts_with("1\n"), "{run:?}");
    let checked = leaper_with_input(&format!("check - {graph}"), run.answer());
    assert!(checked.answer().starts_with("valid"));
}

#[test]
fn a_limit_gives_the_best_found() {
    let run = leaper("uncrossed 12x12 --time-limit 0");
    assert!(run.answer().contains("status: best found"), "{run:?}");
    assert!(run.stderr.contains("best found within the limits"), "{run:?}");
}

#[test]
fn each_refusal_names_its_cause() {
    leaper("trim 2x9").fails(1, "there is no cycle");
    leaper("extend 4x4 --piece camel").fails(1, "no moves lead from a1 to b1");
    leaper("nightrider fewest 5x5").fails(1, "no closed tour");
    leaper("extend 4x4 --surface torus").fails(2, "in the plane");
    leaper("uncrossed 4x4x4").fails(2, "two dimensions");
    leaper("nightrider longest 6x6 --piece zebra").fails(2, "for the nightrider");
    leaper("extend 9999x9999").fails(3, "over 4194304 cells");
    leaper("uncrossed 200x200").fails(3, "too wide");
}
