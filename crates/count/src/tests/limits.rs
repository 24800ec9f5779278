use std::ops::ControlFlow;
use std::time::Duration;

use leaper_graph::{Control, Kind};

use super::cases;
use crate::store::budget::{Budget, Lease};
use crate::{Error, Options, count, count_nested, sample};

/// Options that are cancelled once this share of the work is reported.
fn cancelled_at(share: f64) -> Options {
    let control = Control::default();
    let switch = control.clone();
    Options::new(&control.with_progress(move |done| {
        if done >= share {
            switch.cancel();
        }
    }))
}

#[test]
fn the_search_for_an_order_stops_at_the_time_limit() {
    let control = Control::default().with_time_limit(Duration::from_millis(20));
    let circuit = cases::board("10x10", "knight", Kind::Closed);
    let outcome = crate::Plan::for_stages(&circuit, &Options::new(&control).route(20));
    assert_eq!(outcome, Err(Error::OutOfTime));
}

#[test]
fn sweeps_and_joins_stop_when_cancelled() {
    let circuit = cases::board("7x8", "knight", Kind::Closed);
    for share in [0.0, 0.4, 0.9] {
        assert_eq!(count(&circuit, &cancelled_at(share)), Err(Error::Cancelled), "{share}");
    }
}

#[test]
fn samples_and_families_stop_when_cancelled() {
    let circuit = cases::board("20x5", "knight", Kind::Closed);
    let control = Control::default();
    let cancel = |_: &[u32]| {
        control.cancel();
        ControlFlow::Continue(())
    };
    let outcome = sample(&circuit, u64::MAX, 0, &Options::new(&control), cancel);
    assert_eq!(outcome, Err(Error::Cancelled));

    let levels: Vec<_> = (0..100).map(|cell| Some(cell / 5)).collect();
    let go_on = |_, _| ControlFlow::Continue(());
    let outcome = count_nested(&circuit, &levels, 3..20, &cancelled_at(0.5), go_on);
    assert_eq!(outcome, Err(Error::Cancelled));
}

#[test]
fn memory_that_runs_out_bit_by_bit_is_no_prediction() {
    let budget = Budget::new(&cases::with_memory(100 << 20));
    let refusal = |bytes| Lease::of(&budget, bytes).err().unwrap().to_string();
    let _held = Lease::of(&budget, 50 << 20).unwrap();
    assert_eq!(refusal(20 << 20), "the count outgrew its 100 MiB of memory");
    assert!(refusal(1 << 30).contains("is predicted to need 1.2 GiB"));
}
