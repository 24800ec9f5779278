//! Any table of counts, and its text.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow::{Break, Continue};

use super::{Count, Counted, Effort, Table};
use crate::{BigUint, Board, CensusRow, Control, Error, Move, Problem, Sequence};

/// A table of counts. It displays as the command prints it, and `Draw::table` gives its picture.
#[derive(Clone, Debug, PartialEq)]
pub enum Entries {
    /// The open tours from each vertex, in order.
    Starts(Problem, Vec<BigUint>),
    /// The tours that use each move.
    Moves(Problem, BTreeMap<Move, BigUint>),
    /// The open tours between each pair of ends.
    Ends(Problem, BTreeMap<Move, BigUint>),
    /// The tours for each value of what is named: a statistic, or the `n` of a sequence.
    Values(String, BTreeMap<i64, BigUint>),
    /// The tours and classes of each symmetry group.
    Census(Vec<CensusRow>),
}

impl Count {
    /// The table that is named.
    ///
    /// # Errors
    /// As the method that it names.
    pub fn table(&self, table: &Table, control: &Control) -> Result<Counted<Entries>, Error> {
        let problem = self.query.problem.clone();
        Ok(match table {
            Table::ByStart => self.by_start(control)?.map(|it| Entries::Starts(problem, it)),
            Table::ByMove => self.by_move(control)?.map(|it| Entries::Moves(problem, it)),
            Table::ByEnds => self.by_ends(control)?.map(|it| Entries::Ends(problem, it)),
            Table::By(statistic) => {
                self.by(statistic, control)?.map(|it| Entries::Values(statistic.to_string(), it))
            }
            Table::Extreme(extreme, statistic) => self
                .extreme(*extreme, statistic, control)?
                .map(|it| Entries::Values(statistic.to_string(), it.into_iter().collect())),
        })
    }
}

impl Count<&Sequence> {
    /// All the terms, by `n`.
    ///
    /// # Errors
    /// As [`Count::run`], and if they outgrow the memory.
    pub fn table(&self, control: &Control) -> Result<Counted<Entries>, Error> {
        let (mut terms, mut effort) = (BTreeMap::new(), Effort::default());
        let (mut bytes, mut room) = (0.0, Ok(()));
        self.run(control, |n, counted| {
            // The caller's copy and its text take three times as much again.
            bytes += 4.0 * (counted.value.bits() / 8 + 64) as f64;
            room = control.reserve("the table of terms", bytes).map(drop);
            effort += &counted.effort;
            terms.insert(n.into(), counted.value);
            if room.is_ok() { Continue(()) } else { Break(()) }
        })?;
        room.map(|()| Counted::new(Entries::Values("n".to_owned(), terms), effort))
    }
}

impl fmt::Display for Entries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Starts(problem, counts) => match problem.board() {
                Some(board) => write_grid(f, board, counts),
                None => (0..).zip(counts).try_for_each(|(start, count)| {
                    writeln!(f, "{} {count}", problem.vertex_name(start))
                }),
            },
            Self::Moves(problem, counts) | Self::Ends(problem, counts) => counts
                .iter()
                .try_for_each(|(&pair, count)| writeln!(f, "{} {count}", problem.move_name(pair))),
            Self::Values(_, counts) => {
                counts.iter().try_for_each(|(value, count)| writeln!(f, "{value} {count}"))
            }
            Self::Census(rows) => write_census(f, rows),
        }
    }
}

/// Holes are `#`, and a blank line parts the layers of a box.
fn write_grid(f: &mut fmt::Formatter<'_>, board: &Board, counts: &[BigUint]) -> fmt::Result {
    let shape = board.shape();
    let (rows, columns) = (u64::from(shape.rows()), u64::from(shape.columns()));
    let counts: Vec<_> = counts.iter().map(BigUint::to_string).collect();
    let width = counts.iter().map(String::len).max().unwrap_or(1);
    let entry = |cell| board.vertex_of(cell).map_or("#", |vertex| &counts[vertex as usize]);
    for layer in 0..shape.cell_count() / (rows * columns) {
        if layer > 0 {
            writeln!(f)?;
        }
        for first in (0..rows).rev().map(|row| (layer * rows + row) * columns) {
            let row = (first..first + columns).map(|cell| format!("{:>width$}", entry(cell)));
            writeln!(f, "{}", row.collect::<Vec<_>>().join(" "))?;
        }
    }
    Ok(())
}

fn write_census(f: &mut fmt::Formatter<'_>, rows: &[CensusRow]) -> fmt::Result {
    let mut lines = vec![["symmetry", "order", "tours", "classes"].map(str::to_owned)];
    for CensusRow { name, order, tours, classes, .. } in rows {
        lines.push([name.clone(), order.to_string(), tours.to_string(), classes.to_string()]);
    }
    let total = |of: fn(&CensusRow) -> &BigUint| rows.iter().map(of).sum::<BigUint>().to_string();
    lines.push(["total".into(), String::new(), total(|it| &it.tours), total(|it| &it.classes)]);
    let width = |column: usize| lines.iter().map(|line| line[column].len()).max().unwrap_or(0);
    let [first, second, third, fourth] = [0, 1, 2, 3].map(width);
    lines.iter().try_for_each(|[name, order, tours, classes]| {
        writeln!(f, "{name:first$}  {order:>second$}  {tours:>third$}  {classes:>fourth$}")
    })
}
