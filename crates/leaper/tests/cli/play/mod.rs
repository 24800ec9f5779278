mod terminal;

use std::fs;
use std::time::Duration;

use tempfile::tempdir;

use self::terminal::Terminal;
use crate::support::{leaper, leaper_with_input};

const UP: &str = "\x1b[A";
const RIGHT: &str = "\x1b[C";

#[test]
fn keys_and_clicks_move_the_piece_and_the_outlook_follows() {
    let folder = tempdir().unwrap();
    let mut game = Terminal::play(folder.path(), "6x6");
    game.shows("Choose a cell to start on.").click("d4").shows("Visited 1 of 36.");
    game.click("a1").shows("d4 to a1 is no move");
    game.press(&[UP, UP, RIGHT, "\r"].concat()).shows("Visited 2 of 36.");
    game.shows("3 . [2] . . . .").shows("1 (1) . (3) . . .").shows("The tour can be completed.");
    game.click("c1").shows("The tour cannot be").shows("Cell a1");
    game.press("h").shows("Hint: go back to b3.").press("\r").shows("Visited 2 of 36.");
    game.press("\t\r").shows("1 [3] . . . . .").press("u").shows("Visited 2 of 36.");
    game.click("d4").shows("Visited 1 of 36.").press("n").shows("Visited 0 of 36.");
    assert!(game.press("q").ends_restored().success());
}

#[test]
fn a_game_is_saved_resumed_and_finished_with_hints() {
    let folder = tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("tour.txt"), "precious").unwrap();
    let mut game = Terminal::play(folder.path(), "3x4 --open --from a1");
    game.click("c2").press("s").shows("Saved to tour-2.txt").press("q").ends_restored();
    assert_eq!([read("tour.txt"), read("tour-2.txt")], ["precious", "a1 c2\n"]);

    let mut game = Terminal::play(folder.path(), "3x4 --open --resume tour-2.txt -o done.txt");
    for visited in 3..=12 {
        game.press("h").shows("Hint: move to").press("\r").shows(&format!("Visited {visited} of"));
    }
    game.shows("The tour is complete!").press("s").shows("Saved to done.txt");
    assert!(
        leaper_with_input("check - --size 3x4 --open", read("done.txt"))
            .answer()
            .starts_with("valid")
    );
}

#[test]
fn a_failed_save_leaves_the_game_going() {
    let folder = tempdir().unwrap();
    let mut game = Terminal::play(folder.path(), "--from a1 -o missing/tour.txt");
    game.press("s").shows("cannot write").click("b3").shows("Visited 2 of 64.");
}

#[test]
fn a_word_puzzle_is_recovered() {
    let folder = tempdir().unwrap();
    let mut game = Terminal::play(folder.path(), "3x4 --phrase Rösselsprung --seed 1");
    let mut so_far = "So far: R".to_owned();
    for letter in "össelsprun".chars() {
        so_far.push(letter);
        game.press("h\r").shows(&so_far);
    }
    game.press("h\r").shows("Solved!").shows("Rösselsprung");
}

#[test]
fn tourney_is_played_to_its_end() {
    let folder = tempdir().unwrap();
    let mut game = Terminal::play(folder.path(), "1x5 --piece king --tourney --starts a1,e1");
    game.shows("1 [W] (1) . . {B}").press("h").shows("Hint: move to b1, which wins.");
    game.click("b1").shows("The computer moved to d1.").shows("1 [W] (0) {B}");
    game.click("c1").shows("You win!").press("n").shows("Moves made: 0.");

    // Quitting does not wait for the computer.
    let mut game =
        Terminal::play(folder.path(), "12x12 --tourney --second --think 1h --starts f6,g6");
    assert!(game.shows("Thinking...").press("q").ends_restored().success());
}

#[test]
fn it_survives_any_window_and_scrolls_a_large_board() {
    let folder = tempdir().unwrap();
    let mut game = Terminal::play(folder.path(), "40x40 --open --from a1");
    game.shows("[1]").resize(3, 12).shows("Too small.");
    game.resize(2, 2).press("\t\r").resize(50, 200).shows("Visited 2 of 1600.");
    game.resize(12, 30)
        .press(&[UP.repeat(50), RIGHT.repeat(50)].concat())
        .shows("al am an")
        .shows("40 . . . . 39");
    assert!(game.press("\x03").ends_restored().success());
}

#[test]
fn a_signal_restores_the_terminal() {
    let folder = tempdir().unwrap();
    for signal in ["TERM", "INT", "HUP"] {
        assert!(
            Terminal::play(folder.path(), "").signal(signal).ends_restored().signal().is_some()
        );
    }
}

#[test]
fn what_cannot_be_played_is_refused() {
    leaper("play").fails(2, "must be a terminal");
    leaper("play 4x4x4").fails(2, "two dimensions");
    leaper("play 100000x100000").fails(3, "at most 10000 cells");
    leaper("play --to h8").fails(2, "add --open");
    leaper("play 4x4 --phrase word").fails(2, "no such open tour");
    leaper("play --tourney --starts a1,a1").fails(2, "two different cells");
    leaper("play 1x1 --tourney").fails(2, "two different cells");
    leaper_with_input("play --resume -", "a1 b2").fails(2, "a1 to b2 is no move");
}

#[test]
fn no_progress_bar_runs_over_a_game() {
    let folder = tempdir().unwrap();
    let mut game = Terminal::play(folder.path(), "6x6");
    assert!(game.shows("Choose a cell to start on.").stays_still(Duration::from_millis(1200)));
}
