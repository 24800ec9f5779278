//! The count of a board, its heat map or its proof, and a random tour.

use leaper::{
    BigUint, Control, Count, Error, Find, Found, Prove, Quality, Query, Sample, Table, Verdict,
};

use crate::check::Sheet;
use crate::message::{Message, tell};
use crate::reach::{self, BLINK, WAIT, patiently, seconds, within};
use crate::setup::{Setup, count_command};

/// A sample takes this many times as long as a count.
const SAMPLING: f64 = 8.0;

/// Every move of the piece, even one that is avoided.
pub(crate) fn moves(query: &Query, control: &Control) -> Result<(), Error> {
    let problem = query.problem();
    let moves = problem.unconditioned().moves(control)?;
    tell(&Message::Moves { moves: moves.into_iter().map(|it| problem.move_name(it)).collect() });
    Ok(())
}

/// Tells what is quickest first.
pub(crate) fn survey(setup: &Setup, control: &Control) -> Result<(), Error> {
    let query = &setup.query()?;
    moves(query, control)?;
    let (count, command) = (Count::new(query), count_command(query.problem()));
    let cost = seconds(count.forecast(control), control)?;
    let estimated = if cost > BLINK { reach::estimate(query, control)? } else { None };
    if let Some(estimated) = &estimated {
        let (value, error) = reach::figures(estimated);
        tell(&Message::Estimate { value, error, rough: estimated.quality() > Quality::Sound });
    }
    let counted = if cost <= WAIT { within(count.run(control))? } else { None };
    match counted.map(|counted| counted.value) {
        None if estimated.is_none() && refute(query, control)? => {}
        None => tell(&Message::Beyond { what: "count", command }),
        Some(tours) => {
            tell(&Message::Count { count: tours.to_string() });
            if tours != BigUint::ZERO {
                heat_map(query, command, control)?;
            } else if !refute(query, control)? {
                tell(&Message::Beyond {
                    what: "proof",
                    command: command.replacen("count", "prove", 1),
                });
            }
        }
    }
    Ok(())
}

fn heat_map(query: &Query, command: String, control: &Control) -> Result<(), Error> {
    let (count, problem) = (Count::new(query), query.problem());
    let cost = seconds(count.forecast_table(&Table::ByMove, control), control)?;
    tell(&match if cost <= WAIT { within(count.by_move(control))? } else { None } {
        Some(table) => {
            let named = |(pair, count): (_, BigUint)| (problem.move_name(pair), count.to_string());
            Message::Heat { counts: table.value.into_iter().map(named).collect() }
        }
        None => Message::Beyond { what: "heat map", command: command + " --by-move" },
    });
    Ok(())
}

/// Whether it is proved that there is no tour.
fn refute(query: &Query, control: &Control) -> Result<bool, Error> {
    let proof = within(Prove::new(query).run(&patiently(control)))?;
    let refutation = proof.filter(|proof| matches!(proof.verdict(), Verdict::None(_)));
    let Some(certificate) = refutation.and_then(|proof| proof.certificate()) else {
        return Ok(false);
    };
    tell(&Message::Proof { certificate: certificate.clone() });
    Sheet::default().check(certificate.as_bytes(), control).map(|()| true)
}

/// Each tour has the same chance, if the count is quick; and otherwise it is any that is found.
pub(crate) fn random_tour(query: &Query, seed: u32, control: &Control) -> Result<(), Error> {
    let cost = SAMPLING * seconds(Count::new(query).forecast(control), control)?;
    let sample = Sample::new(query).seed(seed.into());
    let sampled = if cost <= WAIT / 4.0 { within(sample.run(control))? } else { None };
    let uniform = sampled.is_some();
    let tour = match sampled {
        Some(mut tours) => tours.pop(),
        None => match Find::new(query).seed(u64::from(seed)).run(&patiently(control))? {
            Found::Tour(tour) => Some(tour.cells(control)?),
            _ => None,
        },
    };
    let tour = tour.ok_or_else(|| Error::invalid("there is no such tour"))?;
    let cells = tour.into_iter().map(|cell| query.problem().vertex_name(cell)).collect();
    tell(&Message::Tour { cells, uniform });
    Ok(())
}
