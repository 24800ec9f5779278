//! Tables of counts as heat maps and bar charts.

use leaper_draw::{Pairs, Subject, Table};

use crate::{BigUint, Entries, Error};

pub(super) fn subject(entries: &Entries) -> Result<Subject, Error> {
    let (problem, mut subject) = match entries {
        Entries::Starts(problem, counts) => {
            let counts = Vec::from_iter(counts.iter().map(BigUint::to_string));
            (problem, Subject::heat_map(Table::by_start(problem, &counts)?))
        }
        Entries::Moves(problem, counts) | Entries::Ends(problem, counts) => {
            let digits = Vec::from_iter(counts.values().map(BigUint::to_string));
            let counts = Vec::from_iter(counts.keys().copied().zip(digits.iter().map(|it| &**it)));
            let are_ends = matches!(entries, Entries::Ends(..));
            let pairs = if are_ends { Pairs::of_ends } else { Pairs::of_moves };
            (problem, Subject::pair_map(pairs(problem, &counts)?))
        }
        Entries::Values(name, counts) => {
            let rows = counts.iter().map(|(value, count)| (value.to_string(), count.to_string()));
            return Subject::bars(rows.collect(), &format!("the tours by {name}"));
        }
        Entries::Census(rows) => {
            let rows = rows.iter().map(|row| (row.name.clone(), row.tours.to_string()));
            return Subject::bars(rows.collect(), "the tours by their symmetry");
        }
    };
    subject.locate(problem);
    Ok(subject)
}

/// The lines of `count --by`, or of a b-file.
pub(super) fn of_values(text: &str) -> Result<Subject, Error> {
    let lines = (1_u64..).zip(text.lines().map(str::trim));
    let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let row = |(number, line): (u64, &str)| match *Vec::from_iter(leaper_graph::chains(line)) {
        [value, count] => Ok((value.to_owned(), count.to_owned())),
        _ => Err(Error::invalid(format_args!("line {number}: expected a value and its count"))),
    };
    match lines.map(row).collect::<Result<Vec<_>, _>>()? {
        rows if rows.is_empty() => Err(Error::invalid("there are no numbers here")),
        rows => Subject::bars(rows, "the tours for each value"),
    }
}
