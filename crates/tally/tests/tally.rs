//! The frontier method against the search, and shared sweeps against separate ones.

use std::collections::HashMap;
use std::ops::ControlFlow::Continue;

use leaper_graph::{Board, Kind, Problem, Shape, ShapeRange, Surface, Symmetry};
use leaper_symmetry::Convention;
use leaper_tally::{Counter, Effort, Method};
use num_bigint::BigUint;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn problem(shape: Shape, piece: &str, kind: Kind) -> Problem {
    Problem::on_board(Board::new(shape), piece.parse().unwrap(), kind).unwrap()
}

/// A small board whose holes, if it has any, keep one of its symmetries.
fn random_problem(random: &mut ChaCha8Rng) -> Problem {
    let pieces = [("knight", 30), ("wazir", 30), ("king", 12), ("0,1+1,2", 10), ("0,1+0,2", 10)];
    let (piece, most) = *pieces.choose(random).unwrap();
    let glued = [Surface::Cylinder, Surface::Mobius, Surface::Torus, Surface::Klein];
    let surface =
        if random.random_ratio(1, 4) { *glued.choose(random).unwrap() } else { Surface::Plane };
    let most = if surface == Surface::Plane { most } else { most / 2 };
    let rows = random.random_range(2..=most.min(25u32).isqrt());
    let shape = Shape::new(&[rows, random.random_range(rows..=most / rows)]).unwrap();
    let whole = Board::new(shape).on(surface).unwrap();
    let kind = if random.random() { Kind::Open } else { Kind::Closed };
    let plain = Problem::on_board(whole.clone(), piece.parse().unwrap(), kind).unwrap();
    let images = plain.group().unwrap().choose(random).unwrap().permutation(&whole).unwrap();
    let hole = random.random_range(0..images.len());
    let holes = [hole as u64, images[hole].into()].into_iter().filter(|_| images.len() > 6);
    let board = if random.random() { whole } else { whole.without_cells(holes).unwrap() };
    Problem::on_board(board, piece.parse().unwrap(), kind).unwrap()
}

#[test]
fn both_methods_agree_on_every_symmetry_of_random_boards() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let [frontier, search] =
        [Method::Frontier, Method::Search].map(|it| Counter::default().method(it));
    let mut with_tours = 0;
    for round in 0..200 {
        let problem = random_problem(random);
        let frontier = frontier.route(round % 3);
        let census = frontier.census(&problem).unwrap().value;
        assert_eq!(census, search.census(&problem).unwrap().value, "{problem}");
        let mut kept = BigUint::ZERO;
        let group = problem.group().unwrap();
        for &symmetry in &group {
            let convention = Convention::default().symmetry([symmetry]);
            let count = frontier.count(&problem, &convention).unwrap().value;
            assert_eq!(count, search.count(&problem, &convention).unwrap().value, "{problem}");
            kept += count;
        }
        let classes: BigUint = census.iter().map(|row| &row.classes).sum();
        assert_eq!(kept, &classes * group.len(), "Burnside's lemma on {problem}");
        with_tours += usize::from(classes != BigUint::ZERO);
    }
    assert!(with_tours > 80, "{with_tours}");
}

#[test]
fn a_range_has_the_counts_of_its_boards() {
    for (range, piece, kind, hole, from) in [
        ("3x1..30", "knight", Kind::Closed, None, None),
        ("1..20x4", "knight", Kind::Open, None, None),
        ("1x1..12", "0,1+0,2", Kind::Open, None, None),
        ("2x2x1..12", "wazir", Kind::Closed, None, None),
        ("3x2..16", "king", Kind::Open, Some("b2"), Some("a3")),
        ("5x5..24", "knight", Kind::Closed, Some("a1"), None),
        ("2x1..20", "0,1+0,5", Kind::Closed, None, None),
    ] {
        let member = |(_, shape)| {
            let board = Board::new(shape).without(hole).unwrap();
            let problem = Problem::on_board(board, piece.parse().unwrap(), kind).unwrap();
            let from = from.map(|name| problem.vertex(name).unwrap());
            problem.with_ends(from, None).unwrap()
        };
        let problems: Vec<_> = range.parse::<ShapeRange>().unwrap().shapes().map(member).collect();
        let (counter, convention) = (Counter::default(), Convention::default().directed(true));
        let mut counts = Vec::new();
        let keep = |place, counted: leaper_tally::Counted<_>| {
            counts.push((place, counted.value));
            Continue(())
        };
        counter.count_each(&problems, &convention, keep).unwrap();
        let alone =
            problems.iter().map(|problem| counter.count(problem, &convention).unwrap().value);
        assert_eq!(counts, alone.enumerate().collect::<Vec<_>>(), "{range} {piece}");
    }
}

#[test]
fn tours_by_start_add_up_to_the_directed_count() {
    let problem = problem("6x6".parse().unwrap(), "knight", Kind::Open);
    let table = Counter::default().by_start(&problem, &Convention::default()).unwrap().value;
    assert_eq!(table[0], 524_486u32.into());
    assert_eq!(table.iter().sum::<BigUint>(), 6_637_920u32.into());
}

#[test]
fn every_tour_of_a_convention_is_equally_likely() {
    let left_right: Symmetry = "left-right".parse().unwrap();
    for (problem, convention) in [
        (
            problem("4x4".parse().unwrap(), "king", Kind::Closed),
            Convention::default().symmetry([left_right]),
        ),
        (
            problem("3x7".parse().unwrap(), "knight", Kind::Open),
            Convention::default().directed(true),
        ),
        (
            problem("3x10".parse().unwrap(), "knight", Kind::Closed),
            Convention::default().directed(true),
        ),
    ] {
        let counter = Counter::default();
        let tours = u64::try_from(counter.count(&problem, &convention).unwrap().value).unwrap();
        let mut drawn = HashMap::new();
        let tally = |tour: &[_]| {
            *drawn.entry(tour.to_vec()).or_insert(0.0) += 1.0;
            Continue(())
        };
        counter.sample(&problem, &convention, 200 * tours, 3, tally).unwrap();
        assert_eq!(drawn.len() as u64, tours, "{problem}");
        let chi_square: f64 =
            drawn.values().map(|times: &f64| (times - 200.0).powi(2) / 200.0).sum();
        let freedom = tours as f64 - 1.0;
        assert!(
            (chi_square - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
            "{problem}: {chi_square}"
        );
    }
}

#[test]
fn a_long_strip_is_swept_only_if_it_may_have_a_tour() {
    let count = |length| {
        let strip = problem(Shape::new(&[3, length]).unwrap(), "knight", Kind::Closed);
        Counter::default().count(&strip, &Convention::default()).unwrap()
    };
    let (odd, even) = (count(3001), count(3000));
    assert_eq!((odd.value, odd.effort), (BigUint::ZERO, Effort::default()));
    assert!(even.value > BigUint::ZERO && even.effort != Effort::default());
}
