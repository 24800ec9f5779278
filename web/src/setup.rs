//! A problem as the page states it.

use leaper::{Board, Description, Error, Kind, Moves, Place, Problem, Query};
use serde::Deserialize;

/// What is left out is left open, for a file to say.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Setup {
    size: Option<String>,
    piece: Option<String>,
    pub(crate) open: Option<bool>,
    without: Vec<String>,
    #[serde(rename = "use")]
    uses: Vec<String>,
    avoid: Vec<String>,
    clues: Vec<(String, u64)>,
}

impl Setup {
    pub(crate) fn description(&self) -> Result<Description, Error> {
        let mut it = Description::default();
        let board = self.size.as_deref().map(str::parse).transpose()?.map(Board::new);
        it.place = board.map(|board| match self.clues[..] {
            [] => Place::Board(board),
            _ => Place::Puzzle(board, self.clues.clone()),
        });
        it.piece.clone_from(&self.piece);
        it.kind = self.open.map(|is_open| if is_open { Kind::Open } else { Kind::Closed });
        it.without.clone_from(&self.without);
        it.uses = self.uses.iter().map(Moves::from).collect();
        it.avoids = self.avoid.iter().map(Moves::from).collect();
        Ok(it)
    }

    pub(crate) fn query(&self) -> Result<Query, Error> {
        self.description()?.query()
    }
}

/// The command that counts a board's tours. Its words are the library's own, which need no quotes.
pub(crate) fn count_command(problem: &Problem) -> String {
    let Some((board, piece)) = problem.board().zip(problem.piece()) else { return String::new() };
    let holes = board.holes().iter().map(|&hole| board.shape().cell_name(hole)).collect();
    let [used, avoided] = [problem.used(), problem.avoided()]
        .map(|moves| moves.iter().map(|&pair| problem.move_name(pair)).collect());
    let pieces = Vec::from_iter(Some(piece.name()).filter(|name| name != "knight"));
    let lists: [(&str, Vec<String>); 4] =
        [("piece", pieces), ("without", holes), ("use", used), ("avoid", avoided)];
    let mut command = format!("leaper count {}", board.shape());
    for (flag, items) in lists.iter().filter(|list| !list.1.is_empty()) {
        command += &format!(" --{flag} {}", items.join(","));
    }
    command + if problem.kind() == Kind::Open { " --open" } else { "" }
}
