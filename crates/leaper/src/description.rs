use leaper_graph::{Drawing, ShapeFamily, ShapeRange, formats};

use crate::{
    Board, Control, Convention, Error, GraphReading, Kind, Move, NamedGraph, Piece, Problem, Query,
    Rules, Sequence, Shape, Surface,
};

const BYTES_PER_DRAWN_BYTE: f64 = 80.0;

/// Where tours are sought.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Place {
    /// A size such as `6x8`, a range of them such as `3x1..100`, or a family such as `3x2n`.
    Size(String),
    /// A board, such as one that was drawn.
    Board(Board),
    /// A board with clues: the names of some cells, each with its number.
    Puzzle(Board, Vec<(String, u64)>),
    /// The graphs of a file.
    Graphs(Vec<NamedGraph>),
}

impl Place {
    /// The board that a text draws, with any clues.
    ///
    /// # Errors
    /// Names the line and the cause if it is no drawing, or is in doubt.
    pub fn from_drawing(text: &str, control: &Control) -> Result<Self, Error> {
        control.reserve("reading it", BYTES_PER_DRAWN_BYTE * text.len() as f64)?;
        let Drawing { board, clues, .. } = text.parse()?;
        Ok(if clues.is_empty() { Self::Board(board) } else { Self::Puzzle(board, clues) })
    }

    /// The graphs in the text of a file. Without a format, the content tells it.
    ///
    /// # Errors
    /// Names the line and the cause if the text is damaged, directed or in doubt.
    pub fn from_graphs(
        text: &str,
        reading: impl Into<GraphReading>,
        control: &Control,
    ) -> Result<Self, Error> {
        formats::read_within(text, reading, control).map(Self::Graphs)
    }
}

/// Some moves, by the names of their cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Moves {
    /// A list of moves or chains, such as `a1-b3,d4-f5-g7`. Text converts into this.
    Written(String),
    /// One move, whatever its names hold.
    Pair([String; 2]),
}

impl<T: Into<String>> From<T> for Moves {
    fn from(text: T) -> Self {
        Self::Written(text.into())
    }
}

impl Moves {
    fn pairs(&self, problem: &Problem) -> Result<Vec<Move>, Error> {
        match self {
            Self::Written(list) => problem.pairs_named(list),
            Self::Pair([a, b]) => Ok(vec![[problem.vertex(a)?, problem.vertex(b)?]]),
        }
    }
}

/// Tours as users name them: each field is an option of the same name.
///
/// ```
/// use leaper::{Description, Kind};
///
/// let mut description = Description::of_size("5x5");
/// description.kind = Some(Kind::Open);
/// description.without = vec!["c3".into()];
/// description.from = Some("a1".into());
/// assert_eq!(description.query()?.problem().to_string(), "knight on 5x5 less c3");
/// # Ok::<(), leaper::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Description {
    /// The board or the graphs.
    pub place: Option<Place>,
    /// By default the knight, or every leap of the lengths that the rules prescribe.
    pub piece: Option<String>,
    /// By default the plane.
    pub surface: Option<String>,
    /// The names of cells to take out.
    pub without: Vec<String>,
    /// By default closed.
    pub kind: Option<Kind>,
    /// The name of the first cell.
    pub from: Option<String>,
    /// The name of the last cell.
    pub to: Option<String>,
    /// `use`: moves that a tour must make.
    pub uses: Vec<Moves>,
    /// `avoid`: moves that it may not make.
    pub avoids: Vec<Moves>,
    /// For a family of sizes, one value or a range such as `1..100`.
    pub n: Option<String>,
    /// Which tours count, and which count as one.
    pub convention: Convention,
    /// Rules on the numbering.
    pub rules: Rules,
}

impl Description {
    /// The knight's closed tours of a size, or of a range of sizes.
    pub fn of_size(size: impl Into<String>) -> Self {
        Self { place: Some(Place::Size(size.into())), ..Self::default() }
    }

    /// The one query that is described.
    ///
    /// # Errors
    /// As [`Description::queries`], and if there are several.
    pub fn query(&self) -> Result<Query, Error> {
        let [query] = self.listed()?.try_into().map_err(|all: Vec<_>| {
            Error::invalid(format_args!("this takes one graph, but the file holds {}", all.len()))
        })?;
        Ok(query)
    }

    /// The query for one board, or one for each graph.
    ///
    /// # Errors
    /// As [`Description::queries`], and for a range.
    pub fn listed(&self) -> Result<Vec<Query>, Error> {
        if self.range()?.is_some() {
            return Err(Error::invalid("only count and prove take a range of boards"));
        }
        self.queries()
    }

    /// The query for one board, for each board of a range, or for each graph.
    ///
    /// # Errors
    /// If there is no place, or a name has no meaning there.
    pub fn queries(&self) -> Result<Vec<Query>, Error> {
        if let Some(range) = self.range()? {
            return range.shapes().map(|(_, shape)| self.on_shape(shape)).collect();
        }
        match &self.place {
            Some(Place::Size(size)) => Ok(vec![self.on_shape(size.parse()?)?]),
            Some(Place::Board(board)) => Ok(vec![self.on_board(board.clone(), &[])?]),
            Some(Place::Puzzle(board, clues)) => Ok(vec![self.on_board(board.clone(), clues)?]),
            Some(Place::Graphs(graphs)) => self.on_graphs(graphs),
            None => Err(Error::invalid(
                "name a problem: a size such as 8x8, `board FILE` or `graph FILE`",
            )),
        }
    }

    /// The boards, if the place is a range or a family.
    ///
    /// # Errors
    /// If the range has no meaning.
    pub fn sequence(&self) -> Result<Option<Sequence>, Error> {
        Ok(self.range()?.map(|range| Sequence { description: self.clone(), range }))
    }

    /// Whether it names a move to use or avoid, or a clue.
    pub(crate) fn has_conditions(&self) -> bool {
        self.uses.len() + self.avoids.len() > 0 || matches!(self.place, Some(Place::Puzzle(..)))
    }

    pub(crate) fn family(&self) -> Result<ShapeFamily, Error> {
        match &self.place {
            Some(Place::Size(size)) => size.parse(),
            _ => Err(Error::invalid("this needs a size in terms of n, such as 3x2n")),
        }
    }

    fn range(&self) -> Result<Option<ShapeRange>, Error> {
        match (&self.place, &self.n) {
            (_, Some(n)) => {
                self.family().and_then(|it| it.over(n)).map(Some).map_err(|it| it.within("`n`"))
            }
            (Some(Place::Size(size)), _) if size.contains("..") => size.parse().map(Some),
            (Some(Place::Size(size)), _) if self.family().is_ok() => {
                Err(Error::invalid(format_args!(
                    "{size} depends on n; count and prove take its values, as in `n 1..20`"
                )))
            }
            _ => Ok(None),
        }
    }

    pub(crate) fn on_shape(&self, shape: Shape) -> Result<Query, Error> {
        self.on_board(Board::new(shape), &[])
    }

    fn on_board(&self, board: Board, clues: &[(String, u64)]) -> Result<Query, Error> {
        let surface = self.surface.as_deref().map_or(Ok(Surface::Plane), str::parse)?;
        let piece = match (&self.piece, &self.rules.lengths) {
            (Some(name), _) => name.parse()?,
            (None, Some(lengths)) => lengths.piece(),
            (None, None) => Piece::knight(),
        };
        let board = board.on(surface)?.without(&self.without);
        let board = board.map_err(|error| error.within("`without`"))?;
        let problem = Problem::on_board(board, piece, self.kind.unwrap_or(Kind::Closed))?;
        let clues = clues.iter().map(|(name, number)| Ok((*number, problem.vertex(name)?)));
        let clues = clues.collect::<Result<Vec<_>, Error>>().map_err(|it| it.within("a clue"))?;
        self.ask(problem.with_clues(clues)?)
    }

    fn on_graphs(&self, graphs: &[NamedGraph]) -> Result<Vec<Query>, Error> {
        let query = |(number, graph): (u64, &NamedGraph)| {
            self.on_graph(graph.clone()).map_err(|error| match graphs {
                [_] => error,
                _ => error.within(format_args!("graph {number}")),
            })
        };
        (1..).zip(graphs).map(query).collect()
    }

    fn describes_a_board(&self) -> bool {
        self.piece.is_some()
            || self.surface.is_some()
            || !self.without.is_empty()
            || self.n.is_some()
    }

    pub(crate) fn on_graph(&self, graph: NamedGraph) -> Result<Query, Error> {
        if self.describes_a_board() {
            return Err(Error::invalid(
                "`piece`, `surface`, `without` and `n` describe a board, not a graph",
            ));
        }
        self.ask(Problem::on_graph(graph, self.kind.unwrap_or(Kind::Closed)))
    }

    /// The kind of tour, if it says nothing else of a graph.
    #[cfg(feature = "files")]
    pub(crate) fn plain_kind(&self) -> Option<Kind> {
        let is_plain = !self.describes_a_board()
            && !self.has_conditions()
            && self.from.as_ref().or(self.to.as_ref()).is_none()
            && (&self.convention, &self.rules) == (&Convention::default(), &Rules::default());
        is_plain.then_some(self.kind.unwrap_or(Kind::Closed))
    }

    fn ask(&self, problem: Problem) -> Result<Query, Error> {
        let end = |name: &Option<String>, option: &str| {
            let vertex = name.as_deref().map(|name| problem.vertex(name));
            vertex.transpose().map_err(|error| error.within(option))
        };
        let (from, to) = (end(&self.from, "`from`")?, end(&self.to, "`to`")?);
        let moves = |lists: &[Moves], option: &str| {
            let pairs = lists.iter().map(|list| list.pairs(&problem));
            pairs
                .collect::<Result<Vec<_>, _>>()
                .and_then(|pairs| problem.checked_moves(pairs.concat()))
                .map_err(|error| error.within(option))
        };
        let (used, avoided) = (moves(&self.uses, "`use`")?, moves(&self.avoids, "`avoid`")?);
        let problem = problem.using(used)?.avoiding(avoided)?;
        let query = Query::new(problem).with_convention(self.convention.clone());
        query.with_rules(self.rules.clone()).with_ends(from, to)
    }
}
