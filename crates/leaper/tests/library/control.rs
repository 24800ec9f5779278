//! Every question about many tours obeys its control. Without it, each would run for minutes.

use std::ops::ControlFlow::Continue;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use leaper::{Board, Control, Count, Error, Estimate, Kind, List, Method, Problem, Query, Sample};

type Question = fn(&Control) -> Result<(), Error>;

fn query(size: &str) -> Query {
    size.parse().unwrap()
}

const LONG: [Question; 6] = [
    |control| Count::new(query("8x12")).run(control).map(drop),
    |control| Count::new(query("8x8")).method(Method::Search).run(control).map(drop),
    |control| Count::new(query("8x12")).census(control).map(drop),
    |control| List::new(query("6x12")).run(control, |_| Continue(())).map(drop),
    |control| Sample::new(query("6x8")).amount(1 << 40).stream(control, |_| Continue(())),
    |control| Estimate::new(query("40x40")).error(1e-6).effort(1e3).run(control).map(drop),
];

#[test]
fn long_work_ends_at_its_time_limit() {
    for question in LONG {
        let control = Control::default().with_time_limit(Duration::from_millis(100));
        assert_eq!(question(&control), Err(Error::OutOfTime));
    }
}

#[test]
fn long_work_is_cancelled_from_another_thread() {
    for question in LONG {
        let control = Control::default();
        std::thread::scope(|scope| {
            let work = scope.spawn(|| question(&control));
            std::thread::sleep(Duration::from_millis(50));
            control.cancel();
            assert_eq!(work.join().unwrap(), Err(Error::Cancelled));
        });
    }
}

#[test]
fn what_cannot_fit_is_refused() {
    let (control, vast) = (Control::default().with_memory(16 << 20), || query("1000x1000"));
    for refusal in [
        Count::new(query("8x10")).run(&control).map(drop),
        Count::new(vast()).method(Method::Search).run(&control).map(drop),
        List::new(vast()).run(&control, |_| Continue(())).map(drop),
        Sample::new(query("6x6")).amount(1 << 30).run(&control).map(drop),
        Estimate::new(query("128x128")).run(&control).map(drop),
    ] {
        assert!(matches!(refusal, Err(Error::OutOfMemory { .. })), "{refusal:?}");
    }
}

#[test]
fn progress_is_reported_as_a_share() {
    let questions: [Question; 4] = [
        |control| Count::new(query("7x8")).run(control).map(drop),
        |control| Count::new(query("6x6")).method(Method::Search).run(control).map(drop),
        |control| List::new(query("6x7")).run(control, |_| Continue(())).map(drop),
        |control| Estimate::new(query("8x8")).run(control).map(drop),
    ];
    for question in questions {
        let shares = Arc::new(Mutex::new(Vec::new()));
        let log = shares.clone();
        question(&Control::default().with_progress(move |it| log.lock().unwrap().push(it)))
            .unwrap();
        let shares = shares.lock().unwrap();
        assert!(shares.iter().all(|share| (0.0..=1.0 + 1e-9).contains(share)), "{shares:?}");
        assert!(shares.iter().any(|&share| share > 0.5), "{shares:?}");
    }
}

#[test]
fn a_forecast_grows_with_the_board_and_counts_nothing() {
    let control = Control::default().with_memory(1 << 30);
    let [small, large] =
        ["8x8", "10x10"].map(|size| Count::new(query(size)).forecast(&control).unwrap());
    assert!(small.memory > 1e6 && small.memory < 1e9, "{small:?}");
    assert!(large.memory > 1e10 && large.seconds > 100.0 * small.seconds, "{large:?}");
}

#[test]
fn the_forecast_for_the_paths_of_a_grid_is_near_their_measured_memory() {
    for (size, mebibytes) in [("14x14", 96.0), ("15x15", 147.0), ("16x16", 325.0)] {
        let board = Board::new(size.parse().unwrap());
        let paths = Problem::on_board(board, "wazir".parse().unwrap(), Kind::Open).unwrap();
        let forecast = Count::new(paths).forecast(&Control::default().with_threads(2)).unwrap();
        let ratio = forecast.memory / (mebibytes * f64::from(1 << 20));
        assert!((1.0 / 3.0..3.0).contains(&ratio), "{size}: {ratio}");
    }
}

#[test]
fn a_short_proof_about_a_large_board_keeps_to_the_memory() {
    let proof = r#"{"format": "leaper-certificate", "version": 1, "proof": [{"rule": "ends"}],
        "problem": {"board": "5000x5000", "piece": "knight", "kind": "open"}}"#;
    let checked = leaper::Check::new(proof).run(&Control::default().with_memory(100 << 20));
    assert!(matches!(checked, Err(Error::OutOfMemory { .. })), "{checked:?}");
}
