//! Periods against separate counts, and recurrences against their terms.

use std::num::NonZeroU64;
use std::ops::ControlFlow::Continue;

use leaper::{BigInt, BigUint, Control, Count, Description, Error, Kind, Recurrence};

/// Strips with every kind of mark, along each axis.
fn families() -> Vec<Description> {
    let family = |size, piece: &str, kind, adjust: fn(&mut Description)| {
        let mut description = Description::of_size(size);
        (description.piece, description.kind) = (Some(piece.into()), Some(kind));
        adjust(&mut description);
        description
    };
    vec![
        family("3xn+3", "knight", Kind::Closed, |_| {}),
        family("n+2x3", "knight", Kind::Open, |it| it.convention.directed = true),
        family("3x2n+3", "knight", Kind::Closed, |it| it.without = vec!["a1".into()]),
        family("3xn+4", "knight", Kind::Open, |it| it.uses = vec!["b1-c3".into()]),
        family("4x3n+1", "wazir", Kind::Open, |it| it.from = Some("b2".into())),
        family("2xn+2", "king", Kind::Open, |it| {
            (it.from, it.to) = (Some("a1".into()), Some("c2".into()))
        }),
        family("2x2xn+1", "wazir", Kind::Closed, |it| it.avoids = vec!["a1.1-a1.2".into()]),
        family("1xn", "0,1+0,3", Kind::Open, |_| {}),
        family("3xn", "nightrider", Kind::Closed, |_| {}),
        family("2xn", "knight", Kind::Open, |_| {}),
        family("1xn", "knight", Kind::Closed, |_| {}),
    ]
}

fn terms(description: &Description, range: &str, modulus: u64) -> Vec<BigUint> {
    let (mut description, mut terms) = (description.clone(), Vec::new());
    description.n = Some(range.into());
    let sequence = description.sequence().unwrap().unwrap();
    let counted = Count::terms(&sequence).modulo(NonZeroU64::new(modulus)).run(
        &Control::default(),
        |_, counted| {
            terms.push(counted.value);
            Continue(())
        },
    );
    counted.map(|()| terms).unwrap()
}

#[test]
fn a_replayed_period_gives_the_counts_of_separate_sweeps() {
    for family in families() {
        let replayed = terms(&family, "1..120", 0);
        for n in [1, 7, 12, 13, 14, 21, 22, 119, 120] {
            assert_eq!(terms(&family, &n.to_string(), 0)[0], replayed[n - 1], "{family:?} {n}");
        }
        for modulus in [1, 10, u64::MAX] {
            let expected: Vec<_> = replayed[49..].iter().map(|count| count % modulus).collect();
            assert_eq!(terms(&family, "50..120", modulus), expected, "{family:?}");
        }
    }
}

#[test]
fn one_long_strip_is_counted_alike_by_its_period_and_by_another_route() {
    let (query, control) = ("3x600".parse::<leaper::Query>().unwrap(), &Control::default());
    let count = |route| Count::new(&query).route(route).run(control).unwrap().value;
    assert_eq!(count(0), count(1));
}

#[test]
fn a_proved_recurrence_generates_later_terms_too() {
    for family in families().into_iter().filter(|it| it.piece.as_deref() != Some("nightrider")) {
        for prime in [0, 2, 1_000_000_007] {
            let recurrence =
                Recurrence::new(family.clone()).modulo(Some(prime).filter(|&it| it > 0));
            let found = recurrence.run(&Control::default()).unwrap();
            assert!(found.is_proved, "{family:?}");
            let series = terms(&family, &format!("1..{}", found.terms + 100), prime);
            for power in 1..=series.len() {
                let pairs = found.denominator.iter().zip(series[..power].iter().rev());
                let product: BigInt =
                    pairs.map(|(factor, term)| factor * BigInt::from(term.clone())).sum();
                let miss = product - found.numerator.get(power).cloned().unwrap_or_default();
                assert_eq!(if prime > 0 { miss % prime } else { miss }, BigInt::ZERO, "{family:?}");
            }
        }
    }
}

#[test]
fn too_few_terms_are_answered_with_a_number_that_is_enough() {
    let from_terms = |terms: usize| {
        let mut strips = Description::of_size("3xn");
        strips.n = Some(format!("1..{terms}"));
        Recurrence::new(strips).run(&Control::default())
    };
    let refusal = from_terms(30).unwrap_err().to_string();
    let (_, enough) = refusal.strip_suffix(" are enough").unwrap().rsplit_once(' ').unwrap();
    let found = from_terms(enough.parse().unwrap()).unwrap();
    assert_eq!((found.order(), found.is_proved), (42, true));
}

#[test]
fn without_a_period_a_recurrence_only_fits() {
    let mut rings = Description::of_size("2x2n+2");
    (rings.piece, rings.surface) = (Some("wazir".into()), Some("cylinder".into()));
    let found = Recurrence::new(rings.clone()).run(&Control::default()).unwrap();
    assert_eq!((found.order(), found.is_proved, found.bound), (2, false, None));
    rings.n = Some("1..10".into());
    assert!(matches!(Recurrence::new(rings).run(&Control::default()), Err(Error::Undecided(_))));
}
