//! The arguments by which every command names a problem.

use std::path::PathBuf;

use clap::{ArgMatches, Args};
use leaper::{
    Control, Description, GraphFormat, GraphReading, Graphs, InputFile, Kind, Moves, Place,
};

use crate::failure::{Failure, Outcome, note};

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Problem")]
pub(crate) struct ProblemArgs {
    /// Rows x columns: 6x8, 8 for 8x8, or 4x4x4. count and prove also take a range: 3x1..100
    #[arg(id = "sides", value_name = "SIZE", conflicts_with = "size")]
    pub(crate) size: Option<String>,

    #[command(flatten)]
    pub(crate) flags: ProblemFlags,
}

/// The same without the bare size, for commands whose argument is a file.
#[derive(Args, Clone, Default)]
pub(crate) struct ProblemFlags {
    /// Rows x columns: 6x8, 8 for 8x8, or 4x4x4
    #[arg(long, value_name = "SIZE")]
    pub(crate) size: Option<String>,

    /// A board drawn in text: '.' or 0 a cell; '#', 'X' or a gap a hole; a number a clue
    #[arg(long, value_name = "FILE")]
    pub(crate) board: Option<PathBuf>,

    /// Any graph: a list of edges or neighbours, a matrix, graph6, DIMACS, TSPLIB, GML or GraphML.
    /// Give - for standard input
    #[arg(long, value_name = "FILE", group = "graphs")]
    pub(crate) graph: Option<PathBuf>,

    /// The same, but each pair is an arc, and tours follow the arcs
    #[arg(long, value_name = "FILE", group = "graphs")]
    pub(crate) digraph: Option<PathBuf>,

    /// How to read a graph that is in doubt: edges, adjacency, multiline, neighbours, matrix,
    /// graph6, sparse6, digraph6, dimacs, hcp, gml or graphml
    #[arg(long, value_name = "NAME", requires = "graphs")]
    pub(crate) graph_format: Option<GraphFormat>,

    /// knight (default), wazir, ferz, king, camel, zebra, giraffe, antelope, fiveleaper, rook,
    /// bishop, queen, nightrider; a leap 2,3 or 1,2,3; a union 0,5+3,4; or a length sqrt25
    #[arg(long, value_name = "P")]
    pub(crate) piece: Option<String>,

    /// plane (default), cylinder, mobius, torus or klein
    #[arg(long, value_name = "S")]
    pub(crate) surface: Option<String>,

    /// Cells taken out, such as a1,h8
    #[arg(long, value_name = "CELLS")]
    pub(crate) without: Vec<String>,

    /// Paths instead of cycles
    #[arg(long)]
    pub(crate) open: bool,

    /// Cycles, which is the default
    #[arg(long, conflicts_with = "open")]
    pub(crate) closed: bool,

    /// The first cell
    #[arg(long, value_name = "CELL")]
    pub(crate) from: Option<String>,

    /// The last cell
    #[arg(long, value_name = "CELL")]
    pub(crate) to: Option<String>,

    /// Moves that a tour must make, in either direction, such as a1-b3,d4-f5-g7
    #[arg(long = "use", value_name = "MOVES")]
    pub(crate) uses: Vec<String>,

    /// Moves that it may not make
    #[arg(long = "avoid", value_name = "MOVES")]
    pub(crate) avoids: Vec<String>,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Problem")]
pub(crate) struct RangeArgs {
    /// The values of n, for a size such as 3x2n or nxn+1: one, or a range such as 1..100
    #[arg(long, value_name = "RANGE")]
    pub(crate) n: Option<String>,
}

impl ProblemArgs {
    /// Reads the file of the board or the graphs. The convention and the rules are left plain.
    pub(crate) fn description(&self, control: &Control) -> Outcome<Description> {
        self.all_flags().description(control)
    }

    /// The same, but a file of graphs is left open. The description has a place only if there is no
    /// such file, or it holds just one graph.
    pub(crate) fn open(&self, control: &Control) -> Outcome<(Description, Option<Graphs>)> {
        let flags = self.all_flags();
        let Some(path) = flags.graphs().filter(|_| flags.size.is_none() && flags.board.is_none())
        else {
            return Ok((flags.description(control)?, None));
        };
        let graphs = Graphs::open(path, flags.reading(), control)?;
        let place = graphs.only().map(|only| Place::Graphs(vec![only.clone()]));
        Ok((flags.described(place), Some(graphs)))
    }

    fn all_flags(&self) -> ProblemFlags {
        let size = self.size.clone().or_else(|| self.flags.size.clone());
        ProblemFlags { size, ..self.flags.clone() }
    }
}

impl ProblemFlags {
    /// As [`ProblemArgs::description`]. What no flag says is left open.
    pub(crate) fn description(&self, control: &Control) -> Outcome<Description> {
        Ok(self.described(self.place(control)?))
    }

    /// The file of graphs or digraphs.
    pub(crate) fn graphs(&self) -> Option<&PathBuf> {
        self.graph.as_ref().or(self.digraph.as_ref())
    }

    fn reading(&self) -> GraphReading {
        let mut reading = GraphReading::from(self.graph_format);
        reading.is_directed = self.digraph.is_some();
        reading
    }

    fn described(&self, place: Option<Place>) -> Description {
        let mut description = Description::default();
        description.place = place;
        description.piece.clone_from(&self.piece);
        description.surface.clone_from(&self.surface);
        description.without = self.holes().map(str::to_owned).collect();
        description.kind = self.open.then_some(Kind::Open).or(self.closed.then_some(Kind::Closed));
        description.from.clone_from(&self.from);
        description.to.clone_from(&self.to);
        description.uses = self.uses.iter().map(Moves::from).collect();
        description.avoids = self.avoids.iter().map(Moves::from).collect();
        description
    }

    fn place(&self, control: &Control) -> Outcome<Option<Place>> {
        let read = |path, parse: &dyn Fn(&str) -> Result<Place, leaper::Error>| {
            let text = InputFile::open(path, control)?.text()?;
            parse(&text).map_err(|error| error.within(InputFile::label(path)))
        };
        Ok(match (&self.size, &self.board, self.graphs()) {
            (None, None, None) => None,
            (Some(size), None, None) => Some(Place::Size(size.clone())),
            (None, Some(path), None) => {
                Some(read(path, &|text| Place::from_drawing(text, control))?)
            }
            (None, None, Some(path)) => {
                Some(read(path, &|text| Place::from_graphs(text, self.reading(), control))?)
            }
            _ => return Err(Failure::usage("give only one of a size, --board and --graph")),
        })
    }

    /// The names given with `--without`.
    fn holes(&self) -> impl Iterator<Item = &str> {
        let names = self.without.iter().flat_map(|cells| cells.split([',', ' ']));
        names.filter(|name| !name.is_empty())
    }
}

/// Whatever the command, `--directed` could be taken to mean that a file's pairs are arcs.
pub(crate) fn note_undirected(matches: &ArgMatches) {
    if let Some((_, inner)) = matches.subcommand() {
        note_undirected(inner);
    } else if matches!(matches.try_get_one("directed"), Ok(Some(true)))
        && matches!(matches.try_get_one::<PathBuf>("graph"), Ok(Some(_)))
    {
        note(
            "the graph's edges are read as undirected; --directed only tells the two directions of a tour apart, and --digraph reads arcs",
        );
    }
}
