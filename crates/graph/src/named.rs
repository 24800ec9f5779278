use std::collections::HashSet;
use std::sync::Arc;

use crate::error::{Error, invalid};
use crate::graph::{Graph, Move, Vertex, undirected};
use crate::text::{float_as_whole, number, one_word, quoted};

#[derive(Clone, Debug, PartialEq, Eq)]
enum Names {
    CountedFrom(u64),
    /// With the vertices in the order of their names.
    Listed(Vec<String>, Vec<Vertex>),
    /// Two for each vertex of a digraph with these names.
    Split(Arc<Names>),
}

impl Names {
    fn of(&self, vertex: Vertex) -> String {
        match self {
            Self::CountedFrom(first) => (first + u64::from(vertex)).to_string(),
            Self::Listed(names, _) => names[vertex as usize].clone(),
            Self::Split(whole) => {
                ["in:", "out:"][vertex as usize % 2].to_owned() + &whole.of(vertex / 2)
            }
        }
    }
}

/// A graph as a file gave it: with its vertices' names, and its edges in their order. A clone
/// is cheap. Fixed edges, weights and coordinates go with it, but play no part in its equality.
#[derive(Clone, Debug)]
pub struct NamedGraph(Arc<Parts>, Option<Arc<Marks>>);

#[derive(Clone, Debug, Default)]
struct Marks {
    fixed: Vec<Move>,
    weights: Vec<(Move, f64)>,
    coordinates: Vec<[f64; 2]>,
}

impl PartialEq for NamedGraph {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for NamedGraph {}

#[derive(Debug, PartialEq, Eq)]
struct Parts {
    graph: Graph,
    names: Arc<Names>,
    edges: Vec<[Vertex; 2]>,
    /// If it is a digraph: the graph in which vertex `v` is an edge from `2v`, where its arcs come
    /// in, to `2v + 1`, where they go out.
    split: Option<NamedGraph>,
}

impl NamedGraph {
    /// A graph whose vertices are named by consecutive numbers from `first`.
    ///
    /// # Errors
    /// If there is no vertex, and as [`Graph::from_edges`].
    pub fn numbered(
        vertex_count: usize,
        first: u32,
        edges: Vec<[Vertex; 2]>,
    ) -> Result<Self, Error> {
        Self::counted(vertex_count, first, edges, false)
    }

    pub(crate) fn counted(
        vertex_count: usize,
        first: u32,
        pairs: Vec<Move>,
        are_arcs: bool,
    ) -> Result<Self, Error> {
        Self::build(vertex_count, Names::CountedFrom(first.into()), pairs, are_arcs)
    }

    /// A graph with these names. Tours are written with blanks between names, so a name has none.
    ///
    /// # Errors
    /// If a name is empty, repeated or holds a blank, and as [`NamedGraph::numbered`].
    pub fn named(names: Vec<String>, edges: Vec<[Vertex; 2]>) -> Result<Self, Error> {
        Self::listed(names, edges, false)
    }

    /// A digraph with these names: a tour may take each pair only from its first to its second.
    ///
    /// # Errors
    /// As [`NamedGraph::named`].
    pub fn directed(names: Vec<String>, arcs: Vec<[Vertex; 2]>) -> Result<Self, Error> {
        Self::listed(names, arcs, true)
    }

    /// A graph, or a digraph, whose vertices have any labels. Each becomes one word, as in a file,
    /// and a word that is taken gets the vertex's number after it.
    ///
    /// # Errors
    /// As [`NamedGraph::numbered`].
    pub fn labelled(labels: &[String], pairs: Vec<Move>, are_arcs: bool) -> Result<Self, Error> {
        let is_unprintable = |it: char| it.is_control() || it == char::REPLACEMENT_CHARACTER;
        let mut taken = HashSet::with_capacity(labels.len());
        let name = |(vertex, label): (usize, &String)| {
            let mut name = one_word(label).replace(is_unprintable, "_");
            while name.is_empty() || !taken.insert(name.clone()) {
                name += &format!("_{vertex}");
            }
            name
        };
        Self::listed(labels.iter().enumerate().map(name).collect(), pairs, are_arcs)
    }

    pub(crate) fn listed(
        names: Vec<String>,
        pairs: Vec<Move>,
        are_arcs: bool,
    ) -> Result<Self, Error> {
        for name in &names {
            if name.is_empty() || name.contains(|c: char| c.is_whitespace() || c.is_control()) {
                return Err(invalid!("vertex name {} must be one word", quoted(name)));
            }
            if name.contains(char::REPLACEMENT_CHARACTER) {
                let name = quoted(name);
                return Err(invalid!("vertex name {name} is not UTF-8; save the file as UTF-8"));
            }
        }
        let name = |vertex: Vertex| &names[vertex as usize];
        let mut sorted = Vec::from_iter(0..names.len() as Vertex);
        sorted.sort_unstable_by_key(|&vertex| name(vertex));
        if let Some(pair) = sorted.windows(2).find(|pair| name(pair[0]) == name(pair[1])) {
            return Err(invalid!(
                "two vertices get the name {}; rename one",
                quoted(name(pair[0]))
            ));
        }
        Self::build(names.len(), Names::Listed(names, sorted), pairs, are_arcs)
    }

    fn build(
        vertex_count: usize,
        names: Names,
        mut edges: Vec<[Vertex; 2]>,
        are_arcs: bool,
    ) -> Result<Self, Error> {
        if vertex_count == 0 {
            return Err(invalid!("the graph has no vertices"));
        }
        let graph = Graph::from_edges(vertex_count, edges.iter().copied())?;
        if edges.len() != graph.edge_count() {
            let mut seen = HashSet::new();
            edges.retain(|&it| {
                it[0] != it[1] && seen.insert(if are_arcs { it } else { undirected(it) })
            });
        }
        let names = Arc::new(names);
        let split = are_arcs.then(|| {
            let inner = graph.vertices().map(|vertex| [2 * vertex, 2 * vertex + 1]);
            let edges = inner.chain(edges.iter().copied().map(split_arc)).collect();
            Self::build(2 * vertex_count, Names::Split(names.clone()), edges, false)
        });
        Ok(Self(Arc::new(Parts { graph, names, edges, split: split.transpose()? }), None))
    }

    pub(crate) fn split(&self) -> Option<&Self> {
        self.0.split.as_ref()
    }

    pub(crate) fn is_split(&self) -> bool {
        matches!(*self.0.names, Names::Split(_))
    }

    /// Whether an edge, or an arc of a digraph, leads from the first vertex to the second.
    #[must_use]
    pub fn has_move(&self, pair: Move) -> bool {
        let follows = |split: &Self| split.has_move(split_arc(pair));
        self.graph().has_edge(pair[0], pair[1]) && self.split().is_none_or(follows)
    }

    /// Notes where pictures put the vertices, if that is given for all.
    pub fn locate(&mut self, points: impl Iterator<Item = [Option<f64>; 2]>) {
        let finite = |at: Option<f64>| at.filter(|at| at.abs() < 1e100);
        let points: Option<Vec<_>> = points.map(|[x, y]| Some([finite(x)?, finite(y)?])).collect();
        if let Some(points) = points.filter(|it| it.len() == self.graph().vertex_count()) {
            Arc::make_mut(self.1.get_or_insert_default()).coordinates = points;
        }
    }

    /// Where its file puts each vertex, to the right and upwards; or nothing.
    #[must_use]
    pub fn coordinates(&self) -> &[[f64; 2]] {
        self.1.as_ref().map_or(&[], |marks| &marks.coordinates)
    }

    /// Notes the edges that every tour must use.
    pub(crate) fn fix(&mut self, edges: &[Move]) -> Result<(), Error> {
        if let Some(pair) = edges.iter().find(|&&pair| !self.has_move(pair)) {
            let [a, b] = pair.map(|end| self.name(end));
            return Err(invalid!("the fixed edge {a} {b} is not among the edges; add it to them"));
        }
        if !edges.is_empty() {
            let marks = Arc::make_mut(self.1.get_or_insert_default());
            marks.fixed.extend(edges);
        }
        Ok(())
    }

    /// Notes what a file gives as the weights of edges. NaN stands for what is no number.
    pub(crate) fn weigh(&mut self, mut weights: Vec<(Move, f64)>) {
        weights.retain(|&([a, b], _)| a != b);
        if !weights.is_empty() {
            Arc::make_mut(self.1.get_or_insert_default()).weights = weights;
        }
    }

    pub(crate) fn fixed_edges(&self) -> &[Move] {
        self.1.as_ref().map_or(&[], |marks| &marks.fixed)
    }

    /// What its file gives as weights, each time that it does. NaN stands for what is no number.
    #[must_use]
    pub fn weights(&self) -> &[(Move, f64)] {
        self.1.as_ref().map_or(&[], |marks| &marks.weights)
    }

    /// The graph itself. Of a digraph it has the arcs without their directions.
    #[must_use]
    pub fn graph(&self) -> &Graph {
        &self.0.graph
    }

    /// Each edge or arc once, in the order of its first mention.
    #[must_use]
    pub fn edges_as_given(&self) -> &[[Vertex; 2]] {
        &self.0.edges
    }

    /// The name of a vertex.
    ///
    /// # Panics
    /// May panic if there is no such vertex.
    #[must_use]
    pub fn name(&self, vertex: Vertex) -> String {
        self.0.names.of(vertex)
    }

    pub(crate) fn vertex(&self, name: &str) -> Result<Vertex, Error> {
        let name = name.trim();
        let found = match &*self.0.names {
            Names::Split(_) => None,
            Names::CountedFrom(first) => number(name).and_then(|number| number.checked_sub(*first)),
            Names::Listed(names, sorted) => {
                let place = |name: &str| {
                    let found = sorted.binary_search_by_key(&name, |&it| &names[it as usize]);
                    found.ok().map(|place| sorted[place])
                };
                let as_read = || place(&float_as_whole(name).unwrap_or_else(|| one_word(name)));
                place(name).or_else(as_read).map(u64::from)
            }
        };
        found
            .filter(|&vertex| vertex < self.0.graph.vertex_count() as u64)
            .map(|vertex| vertex as Vertex)
            .ok_or_else(|| invalid!("the graph has no vertex {}", quoted(name)))
    }
}

/// The edge that stands for an arc when its digraph is split.
pub(crate) fn split_arc([from, to]: Move) -> Move {
    undirected([2 * from + 1, 2 * to])
}
