//! The keywords that say which tours are meant.

use std::sync::Arc;

use leaper::{
    Control, Convention, Description, Error, GraphFormat, GraphReading, Kind, Move, Moves,
    NamedGraph, Place, Query, Rules, Symmetry, Vertex,
};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::failure::raised;
use crate::keywords::{Keywords, bad};
use crate::work;

/// A cell's name as a `str`, with its places in a list and in a tour.
pub(crate) const BYTES_PER_NAME: f64 = 90.0;

/// A graph's node by its number, or any cell by its name.
#[derive(FromPyObject)]
pub(crate) enum Cell {
    Number(Vertex),
    Name(String),
}

#[derive(FromPyObject)]
enum Condition {
    Written(String),
    Pair(Cell, Cell),
}

/// Labels, pairs, whether those are arcs, and a position for each vertex or none.
type Vertices = (Vec<String>, Vec<(Vertex, Vertex)>, bool, Vec<(f64, f64)>);

/// A description of tours. It is pickled as the keywords that made it.
#[pyclass(frozen, module = "leaper._native")]
pub(crate) struct Problem {
    pub(crate) description: Arc<Description>,
    keywords: Py<PyDict>,
}

#[pymethods]
impl Problem {
    #[new]
    fn new(keywords: Bound<'_, PyDict>) -> PyResult<Self> {
        let mut left: Keywords = keywords.extract()?;
        let description = describe(&mut left)?.into();
        left.finish()?;
        Ok(Self { description, keywords: keywords.unbind() })
    }

    fn __getnewargs__(&self) -> (&Py<PyDict>,) {
        (&self.keywords,)
    }

    /// The name of each cell.
    fn names<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let query = query(&self.description).map_err(raised)?;
        let cells = query.problem().vertex_count();
        Control::default().reserve("the names", BYTES_PER_NAME * cells as f64).map_err(raised)?;
        let names = PyList::empty(py);
        for cell in 0..cells {
            py.check_signals()?;
            names.append(query.problem().vertex_name(cell as Vertex))?;
        }
        Ok(names)
    }

    /// The certificate which claims that these cells are a tour.
    fn claim(&self, cells: Vec<Cell>) -> PyResult<String> {
        let names = Vec::from_iter(cells.into_iter().map(|cell| cell.name(&self.description)));
        Ok(query(&self.description).map_err(raised)?.claim(&names))
    }
}

/// The one query that is described.
pub(crate) fn query(description: &Description) -> Result<Query, Error> {
    match description.sequence()? {
        Some(_) => Err(Error::invalid("only a plain count takes a range of boards")),
        None => description.query(),
    }
}

impl Cell {
    pub(crate) fn name(self, description: &Description) -> String {
        match (self, &description.place) {
            (Self::Number(vertex), Some(Place::Graphs(graphs)))
                if (vertex as usize) < graphs[0].graph().vertex_count() =>
            {
                graphs[0].name(vertex)
            }
            (Self::Number(number), _) => number.to_string(),
            (Self::Name(name), _) => name,
        }
    }
}

fn describe(keywords: &mut Keywords<'_>) -> PyResult<Description> {
    let mut it = Description::default();
    it.place = place(keywords)?;
    it.piece = keywords.text("piece")?;
    it.surface = keywords.text("surface")?;
    it.without = keywords.list("without")?;
    it.n = keywords.text("n")?;
    it.kind = match (keywords.take::<bool>("open")?, keywords.take("closed")?) {
        (Some(open), Some(closed)) if open == closed => {
            return Err(bad("closed", "it contradicts `open`"));
        }
        (Some(true), _) | (_, Some(false)) => Some(Kind::Open),
        (None, None) => None,
        _ => Some(Kind::Closed),
    };
    it.from = keywords.take::<Cell>("start")?.map(|cell| cell.name(&it));
    it.to = keywords.take::<Cell>("end")?.map(|cell| cell.name(&it));
    it.uses = moves(keywords.take("use")?, &it);
    it.avoids = moves(keywords.take("avoid")?, &it);
    let symmetry = keywords.list("symmetry")?.into_iter().map(|name| name.parse());
    it.convention = Convention::default()
        .symmetry(symmetry.collect::<Result<Vec<Symmetry>, _>>().map_err(raised)?)
        .directed(keywords.flag("directed")?)
        .exactly(keywords.flag("exactly")?)
        .classes(keywords.flag("classes")?)
        .automorphisms(keywords.flag("automorphisms")?);
    it.rules = Rules::default().magic(keywords.parse("magic")?).lengths(keywords.parse("lengths")?);
    Ok(it)
}

fn moves(conditions: Option<Vec<Condition>>, description: &Description) -> Vec<Moves> {
    let moves = |condition| match condition {
        Condition::Written(text) => Moves::Written(text),
        Condition::Pair(a, b) => Moves::Pair([a, b].map(|cell: Cell| cell.name(description))),
    };
    conditions.into_iter().flatten().map(moves).collect()
}

/// The package has seen to it that there is at most one.
fn place(keywords: &mut Keywords<'_>) -> PyResult<Option<Place>> {
    let py = keywords.py;
    let unlimited = || PyDict::new(py).extract();
    let format = keywords.parse::<GraphFormat>("graph_format")?;
    let graphs = keywords.take::<(String, bool)>("graph_text")?;
    if format.is_some() && graphs.is_none() {
        return Err(bad("graph_format", "it is for the file of a graph"));
    }
    if let Some((labels, pairs, are_arcs, points)) = keywords.take::<Vertices>("vertices")? {
        let pairs = pairs.into_iter().map(Move::from).collect();
        let mut graph = NamedGraph::labelled(&labels, pairs, are_arcs).map_err(raised)?;
        graph.locate(points.into_iter().map(|(x, y)| [Some(x), Some(y)]));
        Ok(Some(Place::Graphs(vec![graph])))
    } else if let Some(text) = keywords.take::<String>("drawing")? {
        work::run(unlimited()?, move |control| Place::from_drawing(&text, control)).map(Some)
    } else if let Some((text, is_directed)) = graphs {
        let mut reading = GraphReading::from(format);
        reading.is_directed = is_directed;
        work::run(unlimited()?, move |control| Place::from_graphs(&text, reading, control))
            .map(Some)
    } else {
        Ok(keywords.text("size")?.map(Place::Size))
    }
}
