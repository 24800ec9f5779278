//! Counts by start, move, ends or statistic.

use std::io::Write;

use leaper::{BigUint, Control, Count, Counted, Effort, Entries, Move, Query, Table};

use super::{Args, Asked, advice, cost};
use crate::failure::{Outcome, note};
use crate::output::Output;
use crate::progress;

pub(super) fn run(args: &Args, asked: &Asked, table: &Table, control: &Control) -> Outcome {
    let query = &asked.query(0)?;
    let counted = args.apply(Count::new(query)).table(table, control);
    let Counted { value, effort, .. } =
        counted.map_err(|error| advice::failure(error, args, asked, 0, control))?;
    progress::clear();
    match args.json {
        true => write_json(args, query, value, &effort)?,
        false => Output::Standard.write_all(value.to_string().as_bytes())?,
    }
    let words = match table {
        Table::ByStart => "open, by first cell, fixed board".to_owned(),
        _ => query.describe(),
    };
    note(format_args!("{}: {words}; {}", query.problem(), cost(&effort)));
    Ok(())
}

fn write_json(args: &Args, query: &Query, entries: Entries, effort: &Effort) -> Outcome {
    match entries {
        Entries::Starts(problem, counts) => {
            for (start, count) in (0..).zip(counts) {
                // The cell at which tours must end has no record.
                if let Ok(from_start) = problem.clone().with_ends(Some(start), problem.to()) {
                    let query = Query::new(from_start).with_convention(query.convention().clone());
                    args.write_json(effort, &query, &count, &[])?;
                }
            }
        }
        Entries::Moves(_, counts) => {
            for (pair, count) in counts {
                args.write_json(effort, &query.clone().using([pair])?, &count, &[])?;
            }
        }
        Entries::Ends(_, counts) => {
            for (pair, count) in counts {
                write_ends(args, query, pair, &count, effort)?;
            }
        }
        Entries::Values(statistic, counts) => {
            for (value, count) in counts {
                let more = [("statistic", statistic.as_str().into()), ("value", value.into())];
                args.write_json(effort, query, &count, &more)?;
            }
        }
        Entries::Census(_) => unreachable!("no `Table` names a census"),
    }
    Ok(())
}

/// A record can state the ends only if that changes nothing else about what is counted.
fn write_ends(args: &Args, query: &Query, pair: Move, count: &BigUint, effort: &Effort) -> Outcome {
    let problem = query.problem();
    if *query == Query::from(problem) && !problem.has_clues() {
        let between = query.clone().with_ends(Some(pair[0]), Some(pair[1]))?;
        return Ok(args.write_json(effort, &between, count, &[])?);
    }
    let ends = pair.map(|end| problem.vertex_name(end)).to_vec();
    Ok(args.write_json(effort, query, count, &[("ends", ends.into())])?)
}
