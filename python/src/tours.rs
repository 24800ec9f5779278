//! Questions whose answers are tours. A tour is the bytes of its vertices' numbers.

use std::sync::Mutex;
use std::time::Duration;

use leaper::{Control, Error, Find, Found, Key, List, Puzzle, Query, Sample, Tuning, Vertex};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::counts::{Weighing, extreme};
use crate::failure::raised;
use crate::keywords::{Keywords, bad};
use crate::problem::{BYTES_PER_NAME, Problem, query};
use crate::work::{self, Work};

/// The search runs ahead of its reader by this many cells.
const CELLS_AHEAD: u64 = 1 << 15;
/// A tour as a tuple takes this much, and eight bytes for each cell.
const BYTES_PER_TOUR: f64 = 300.0;
/// How long a hard case may take if no time limit is given.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) fn packed(tour: &[Vertex]) -> Vec<u8> {
    bytemuck::cast_slice(tour).to_vec()
}

/// Tours, as they are found.
#[pyclass(frozen, module = "leaper._native")]
pub(crate) struct Tours(Mutex<Work<Vec<u8>>>);

#[pymethods]
impl Tours {
    fn __iter__(own: PyRef<'_, Self>) -> PyRef<'_, Self> {
        own
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Vec<u8>>> {
        let busy = |_| PyValueError::new_err("another thread is reading these tours");
        self.0.try_lock().map_err(busy)?.next(py)
    }
}

fn ahead(query: &Query) -> usize {
    CELLS_AHEAD.div_ceil(query.problem().vertex_count().max(1)) as usize
}

/// What is left beside so many tours as Python's objects.
fn beside(tours: u64, query: &Query, control: &Control) -> Result<Control, Error> {
    let cells = query.problem().vertex_count() as f64;
    control.reserve(
        "the answer",
        cells * BYTES_PER_NAME + tours as f64 * (BYTES_PER_TOUR + 8.0 * cells),
    )
}

#[pyfunction]
pub(crate) fn tours(problem: &Problem, mut keywords: Keywords<'_>) -> PyResult<Tours> {
    let query = query(&problem.description).map_err(raised)?;
    let list = List::new(&query).limit(keywords.take::<u64>("limit")?);
    list.validate().map_err(raised)?;
    let work = Work::start(keywords, ahead(&query), move |control, sink| {
        list.run(control, |tour| sink(packed(tour))).map(|_| None)
    });
    Ok(Tours(work?.into()))
}

#[pyfunction]
pub(crate) fn sample(problem: &Problem, mut keywords: Keywords<'_>) -> PyResult<Tours> {
    let query = query(&problem.description).map_err(raised)?;
    let amount = keywords.take("n")?.unwrap_or(1);
    let sample = Sample::new(&query).amount(amount).seed(keywords.take("seed")?.unwrap_or(0));
    let work = Work::start(keywords, ahead(&query), move |control, sink| {
        sample.stream(&beside(amount, &query, control)?, |tour| sink(packed(tour))).map(|()| None)
    });
    Ok(Tours(work?.into()))
}

#[pyfunction]
pub(crate) fn find(problem: &Problem, mut keywords: Keywords<'_>) -> PyResult<Option<Vec<u8>>> {
    let (description, mut extreme) = (problem.description.clone(), extreme(&mut keywords)?);
    let weighing: Option<Weighing> = keywords.take("weights")?;
    let is_named = |name: &str| !name.eq_ignore_ascii_case("auto");
    let method =
        keywords.read("method", |name| is_named(name).then(|| name.parse()).transpose())?;
    let (tuning, key) = (tuning(&mut keywords)?, key(&mut keywords)?);
    let seed: Option<u64> = keywords.take("seed")?;
    work::run(keywords, move |control| {
        let query = query(&description)?;
        let statistic = extreme.as_mut().map(|extreme| &mut extreme.1);
        weighing.map_or(Ok(()), |it| it.apply(statistic, &description, &query))?;
        let find = Find::new(&query).method(method.flatten()).tuning(tuning).key(key).seed(seed);
        match find
            .extreme(extreme)
            .patience(control.time_left().unwrap_or(PATIENCE))
            .run(control)?
        {
            Found::Tour(tour) => Ok(Some(packed(&tour.cells(&beside(1, &query, control)?)?))),
            Found::None(_) => Ok(None),
            Found::Stuck { reason, .. } => Err(Error::Undecided(reason)),
        }
    })
}

/// The drawing and its solution.
#[pyfunction]
pub(crate) fn puzzle(
    problem: &Problem,
    mut keywords: Keywords<'_>,
) -> PyResult<Option<(String, Vec<u8>)>> {
    let (description, seed) = (problem.description.clone(), keywords.take("seed")?.unwrap_or(0));
    let made = work::run(keywords, move |control| {
        Puzzle::new(query(&description)?).seed(seed).run(control)
    })?;
    Ok(made.map(|puzzle| (puzzle.to_string(), packed(&puzzle.solution))))
}

fn tuning(keywords: &mut Keywords<'_>) -> PyResult<Tuning> {
    let mut tuning = Tuning::default();
    tuning.order = keywords.read("order", Tuning::parse_order)?;
    tuning.backtrack = keywords.flag("backtrack")?;
    tuning.node_limit = keywords.take("nodes")?;
    tuning.four_way = keywords.flag("four_way")?;
    Ok(tuning)
}

fn key(keywords: &mut Keywords<'_>) -> PyResult<Option<Key>> {
    match (keywords.parse("key")?, keywords.parse("directions")?, keywords.parse("pointer")?) {
        (Some(code), directions, pointer) => {
            Ok(Some(Key::new(code).directions(directions).pointer(pointer.unwrap_or_default())))
        }
        (None, None, None) => Ok(None),
        _ => Err(bad("key", "`directions` and `pointer` need one")),
    }
}
