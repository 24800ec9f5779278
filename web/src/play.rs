//! Puzzles, and what is left of a game.

use leaper::{Check, Control, Count, Error, Puzzle, Query};

use crate::message::{Message, tell};
use crate::reach::{self, BLINK, WAIT, seconds, within};
use crate::setup::Setup;

pub(crate) fn puzzle(query: &Query, seed: u32, control: &Control) -> Result<(), Error> {
    let clued = Puzzle::new(query).seed(seed.into()).run(control)?;
    let problem =
        clued.ok_or_else(|| Error::invalid("there is no tour, and so no puzzle"))?.problem;
    let clues = problem.clues().iter().map(|&(number, cell)| (problem.vertex_name(cell), number));
    tell(&Message::Puzzle { clues: clues.collect() });
    Ok(())
}

/// The verdict on a whole path, or else the tours that go on from it by each of the next cells.
pub(crate) fn assess(
    setup: &Setup,
    path: &[String],
    next: &[String],
    control: &Control,
) -> Result<(), Error> {
    let query = setup.query()?;
    let problem = query.problem();
    if path.len() as u64 == problem.vertex_count() {
        let checked = Check::new(&query.claim(path)).run(control)?;
        tell(&Message::Verdict { verdict: checked.verdict.to_string(), lines: checked.lines });
        return Ok(());
    }
    let mut slow = Vec::new();
    for cell in next {
        let cells = path.iter().chain([cell]).map(|name| problem.vertex(name));
        let numbered = (1..).zip(cells.collect::<Result<Vec<_>, _>>()?);
        let onward = Query::new(problem.clone().with_clues(numbered)?);
        let cost = seconds(Count::new(&onward).forecast(control), control)?;
        if cost <= BLINK {
            count(cell, &onward, control)?;
            continue;
        }
        let estimated = reach::estimate(&onward, control)?;
        let count = estimated.map_or_else(String::new, |it| reach::figures(&it).0);
        tell(&Message::Left { cell: cell.clone(), count, exact: false });
        slow.extend((cost <= WAIT).then_some((cell, onward)));
    }
    slow.iter().try_for_each(|(cell, onward)| count(cell, onward, control))
}

fn count(cell: &str, onward: &Query, control: &Control) -> Result<(), Error> {
    if let Some(counted) = within(Count::new(onward).run(control))? {
        tell(&Message::Left {
            cell: cell.to_owned(),
            count: counted.value.to_string(),
            exact: true,
        });
    }
    Ok(())
}
