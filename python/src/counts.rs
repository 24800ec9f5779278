//! Questions of "how many".

use std::sync::Arc;

use leaper::{
    BigInt, BigUint, Count, Description, Error, Estimate, Extreme, Query, Recurrence, Statistic,
    Table, Weights,
};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::keywords::{Keywords, bad};
use crate::problem::{Cell, Problem, query};
use crate::work;

/// A table of counts.
#[pyclass(frozen, module = "leaper._native")]
pub(crate) struct Entries(pub(crate) Arc<leaper::Entries>);

#[pymethods]
impl Entries {
    /// What its keys are, and its items.
    fn items(&self, py: Python<'_>) -> PyResult<(&str, Py<PyAny>)> {
        use leaper::Entries::{Census, Ends, Moves, Starts, Values};
        Ok(match &*self.0 {
            Starts(_, counts) => {
                ("cell", Vec::from_iter(counts.iter().enumerate()).into_py_any(py)?)
            }
            Moves(problem, counts) | Ends(problem, counts) => {
                let keys = if problem.is_directed() { "arc" } else { "pair" };
                (keys, Vec::from_iter(counts).into_py_any(py)?)
            }
            Values(_, counts) => ("value", Vec::from_iter(counts).into_py_any(py)?),
            Census(rows) => {
                let rows = rows.iter().map(|it| (&it.name, (it.order, &it.tours, &it.classes)));
                ("symmetry", Vec::from_iter(rows).into_py_any(py)?)
            }
        })
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}

#[derive(IntoPyObject)]
pub(crate) enum Answer {
    One(BigUint),
    Table(Entries),
}

/// The text of a file of weights, or each move with its own.
#[derive(FromPyObject)]
pub(crate) enum Weighing {
    Written(String),
    Moves(Vec<(Cell, Cell, f64)>),
}

impl Weighing {
    /// Gives its weights to the statistic that is asked for.
    pub(crate) fn apply(
        self,
        statistic: Option<&mut Statistic>,
        description: &Description,
        query: &Query,
    ) -> Result<(), Error> {
        let Some(Statistic::Weight(weights)) = statistic else {
            return Err(Error::invalid("`weights` needs the statistic weight, as in by='weight'"));
        };
        let problem = query.problem();
        let vertex = |cell: Cell| problem.vertex(&cell.name(description));
        *weights = Some(match self {
            Self::Written(text) => Weights::read(&text, problem)?,
            Self::Moves(moves) => {
                let moves = moves.into_iter().map(|(a, b, it)| Ok(([vertex(a)?, vertex(b)?], it)));
                Weights::new(problem, moves.collect::<Result<Vec<_>, Error>>()?)?
            }
        });
        Ok(())
    }
}

pub(crate) fn extreme(keywords: &mut Keywords<'_>) -> PyResult<Option<(Extreme, Statistic)>> {
    match (keywords.parse("least")?, keywords.parse("most")?) {
        (Some(_), Some(_)) => Err(bad("most", "it cannot go with `least`")),
        (least, most) => {
            Ok(least.map(|it| (Extreme::Least, it)).or(most.map(|it| (Extreme::Most, it))))
        }
    }
}

/// The means of a count, which suit a query or a sequence.
#[derive(Clone, Copy)]
struct Means(leaper::Method, u32);

impl Means {
    fn of(keywords: &mut Keywords<'_>) -> PyResult<Self> {
        Ok(Self(
            keywords.parse("method")?.unwrap_or_default(),
            keywords.take("route")?.unwrap_or(0),
        ))
    }

    fn apply<Q>(self, count: Count<Q>) -> Count<Q> {
        count.method(self.0).route(self.1)
    }
}

/// A count of one board, or any one table of it.
struct Asked {
    means: Means,
    modulus: Option<std::num::NonZeroU64>,
    table: Option<Table>,
    weighing: Option<Weighing>,
}

impl Asked {
    fn of(keywords: &mut Keywords<'_>) -> PyResult<Self> {
        let tables = [
            keywords.flag("by_start")?.then_some(Table::ByStart),
            keywords.flag("by_move")?.then_some(Table::ByMove),
            keywords.flag("by_ends")?.then_some(Table::ByEnds),
            keywords.parse("by")?.map(Table::By),
            extreme(keywords)?.map(|(extreme, statistic)| Table::Extreme(extreme, statistic)),
        ];
        let mut tables = tables.into_iter().flatten();
        let (table, None) = (tables.next(), tables.next()) else {
            return Err(PyValueError::new_err("ask for one table at a time"));
        };
        let (modulus, weighing) = (keywords.take("mod")?, keywords.take("weights")?);
        Ok(Self { means: Means::of(keywords)?, modulus, table, weighing })
    }

    fn about(mut self, description: &Description) -> Result<(Count, Option<Table>), Error> {
        let query = query(description)?;
        let statistic = match &mut self.table {
            Some(Table::By(statistic) | Table::Extreme(_, statistic)) => Some(statistic),
            _ => None,
        };
        self.weighing.map_or(Ok(()), |it| it.apply(statistic, description, &query))?;
        Ok((self.means.apply(Count::new(query)).modulo(self.modulus), self.table))
    }
}

#[pyfunction]
pub(crate) fn count(problem: &Problem, mut keywords: Keywords<'_>) -> PyResult<Answer> {
    let (description, asked) = (problem.description.clone(), Asked::of(&mut keywords)?);
    work::run(keywords, move |control| {
        let is_plain = asked.table.is_none() && asked.weighing.is_none();
        let entries = match description.sequence()?.filter(|_| is_plain) {
            Some(range) => {
                asked.means.apply(Count::terms(&range)).modulo(asked.modulus).table(control)
            }
            None => match asked.about(&description)? {
                (count, None) => return Ok(Answer::One(count.run(control)?.value)),
                (count, Some(table)) => count.table(&table, control),
            },
        };
        Ok(Answer::Table(Entries(entries?.value.into())))
    })
}

#[pyfunction]
pub(crate) fn forecast(problem: &Problem, mut keywords: Keywords<'_>) -> PyResult<(f64, f64)> {
    let (description, asked) = (problem.description.clone(), Asked::of(&mut keywords)?);
    let forecast = work::run(keywords, move |control| match asked.about(&description)? {
        (count, None) => count.forecast(control),
        (count, Some(table)) => count.forecast_table(&table, control),
    })?;
    Ok((forecast.seconds, forecast.memory))
}

#[pyfunction]
pub(crate) fn record(problem: &Problem, mut keywords: Keywords<'_>) -> PyResult<(BigUint, String)> {
    let (description, means) = (problem.description.clone(), Means::of(&mut keywords)?);
    work::run(keywords, move |control| {
        let query = query(&description)?;
        let counted = means.apply(Count::new(&query)).run(control)?;
        let record = counted.effort.record(query, &counted.value);
        Ok((counted.value, format!("{record}\n")))
    })
}

#[pyfunction]
pub(crate) fn census(problem: &Problem, mut keywords: Keywords<'_>) -> PyResult<Entries> {
    let (description, means) = (problem.description.clone(), Means::of(&mut keywords)?);
    work::run(keywords, move |control| {
        let rows = means.apply(Count::new(query(&description)?)).census(control)?.value;
        Ok(Entries(leaper::Entries::Census(rows).into()))
    })
}

/// The order, the numerator, the denominator, whether it is proved, and the generating function.
type Recurrent = (usize, Vec<BigInt>, Vec<BigInt>, bool, String);

#[pyfunction]
pub(crate) fn recurrence(problem: &Problem, mut keywords: Keywords<'_>) -> PyResult<Recurrent> {
    let question =
        Recurrence::new((*problem.description).clone()).modulo(keywords.take::<u64>("mod")?);
    let found = work::run(keywords, move |control| question.run(control))?;
    let (order, function) = (found.order(), found.to_string());
    Ok((order, found.numerator, found.denominator, found.is_proved, function))
}

/// The estimate and its standard error as text, and its quality.
#[pyfunction]
pub(crate) fn estimate(
    problem: &Problem,
    mut keywords: Keywords<'_>,
) -> PyResult<(String, String)> {
    let (description, seed) = (problem.description.clone(), keywords.take("seed")?);
    let (error, effort) = (keywords.take("error")?, keywords.take("effort")?);
    let estimated = work::run(keywords, move |control| {
        let estimate = seed.into_iter().fold(Estimate::new(query(&description)?), Estimate::seed);
        let estimate = error.into_iter().fold(estimate, Estimate::error);
        effort.into_iter().fold(estimate, Estimate::effort).run(control)
    })?;
    Ok((estimated.to_string(), estimated.quality().name().to_owned()))
}
