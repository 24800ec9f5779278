//! Puzzles are solved again by `count`, with and without each clue.

use crate::support::{leaper, leaper_with_input};

fn solutions(rows: &[Vec<&str>], flags: &str) -> u64 {
    let drawing: String = rows.iter().map(|row| row.join(" ") + "\n").collect();
    let counted =
        leaper_with_input(&format!("count --board - {flags}"), format!("# clues\n{drawing}"));
    counted.answer().trim().parse().unwrap()
}

#[test]
fn a_puzzle_has_one_solution_and_no_clue_to_spare() {
    for (board, flags) in [
        ("6x6", ""),
        ("5x5", "--open"),
        ("5x5 --without c3", "--open"),
        ("5x5 --from a1", "--open"),
        ("6x6", "--use b3-c5 --avoid c3-e4"),
        ("4x5", "--piece king"),
        ("4x4", "--piece king --open"),
        ("4x4", "--piece rook"),
        ("5x5", "--piece wazir --surface torus"),
        ("6x6", "--piece wazir --open"),
        ("3x4", "--piece queen"),
        ("4x4", "--surface torus"),
        ("4x5", "--lengths 5,1"),
    ] {
        for seed in 1..3 {
            let made = leaper(&format!("puzzle {board} {flags} --seed {seed}"));
            let lines = made.answer().lines().filter(|line| *line != "# clues");
            let rows: Vec<Vec<&str>> =
                lines.map(|line| line.split_whitespace().collect()).collect();
            assert_eq!(solutions(&rows, flags), 1, "{made:?}");
            let places =
                (0..rows.len()).flat_map(|row| (0..rows[0].len()).map(move |it| (row, it)));
            let clues =
                Vec::from_iter(places.filter(|&(row, it)| rows[row][it].parse::<u8>().is_ok()));
            assert!(!clues.is_empty());
            for (row, column) in clues {
                let mut fewer = rows.clone();
                fewer[row][column] = ".";
                assert!(solutions(&fewer, flags) > 1, "{made:?} needs no clue at {row}, {column}");
            }
        }
    }
}

#[test]
fn the_seed_alone_chooses_the_puzzle() {
    let made = |flags: &str| leaper(&format!("puzzle 6x6 {flags}")).answer().to_owned();
    assert_eq!(made("--seed 4 --threads 1"), made("--seed 4 --threads 3"));
    assert_ne!(made("--seed 4"), made("--seed 5"));
    assert!(leaper_with_input("check -", made("--json")).answer().starts_with("valid"));
}

#[test]
fn a_solved_grid_is_thinned_out() {
    let made = leaper_with_input("puzzle --board - --open", "1 4 7 10\n12 9 2 5\n3 6 11 8\n");
    let solved = leaper_with_input("find --board - --open --format grid", made.answer());
    assert!(made.stdout.contains('.'));
    assert_eq!(solved.answer(), " 1  4  7 10\n12  9  2  5\n 3  6 11  8");
}

#[test]
fn what_can_be_no_puzzle_is_refused() {
    leaper("puzzle 5x5").fails(1, "no such closed tour");
    leaper("puzzle 4x4x4").fails(2, "flat board");
    leaper_with_input("puzzle --graph -", "a b\nb c\nc a\n").fails(2, "flat board");
    leaper("puzzle 100000x100000").fails(3, "1024 cells");
    leaper("puzzle 30x30 --time-limit 0.2").fails(3, "time limit");
}
