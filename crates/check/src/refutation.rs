//! An account of a checked proof, for people and for pictures. No verdict depends on it.

use crate::problem::Problem;
use crate::proof::{Case, Contradiction, Finding, Progress, State, Step};
use crate::words::counted;

/// A longer proof is summed up instead of retold.
const MAX_SENTENCES: usize = 12;

/// The part that a set of cells plays in a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Taking them out leaves too many pieces.
    Cut,
    /// Each has this weight.
    Weight(i64),
    /// They may not close into a loop; this is the multiplier.
    Loop(i64),
    /// They would take every second place in a tour.
    Alternate,
    /// The contradiction arises here.
    Fault,
    /// A person drew them with this letter.
    Letter(char),
}

/// Cells that a proof singles out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// Why they are marked.
    pub role: Role,
    /// Their numbers.
    pub cells: Vec<u32>,
}

/// A proof, found valid, that a problem has no tour.
#[derive(Clone, Debug)]
pub struct Refutation {
    problem: Problem,
    /// Whose cells the steps name: the problem, or a digraph's split graph.
    pub(crate) split: Problem,
    pub(crate) claim: String,
    pub(crate) sentences: Vec<String>,
    pub(crate) marks: Vec<Mark>,
    used_moves: Vec<[u32; 2]>,
    dropped_moves: Vec<[u32; 2]>,
    supposed_moves: Vec<[u32; 2]>,
    /// Set if the claim is about every board with at least this many columns.
    pub(crate) least_columns: Option<usize>,
    is_conditional: bool,
    is_loop: bool,
    steps: usize,
    cases: usize,
    just_closed: bool,
}

impl Refutation {
    pub(crate) fn new(problem: &Problem, condition: Option<String>) -> Self {
        let proviso = condition.as_ref().map_or(String::new(), |condition| {
            format!(" that {condition}; nothing is shown about other tours")
        });
        Self {
            problem: problem.clone(),
            split: problem.clone(),
            claim: format!("{problem} has no {}{proviso}", problem.tours()),
            sentences: Vec::new(),
            marks: Vec::new(),
            used_moves: Vec::new(),
            dropped_moves: Vec::new(),
            supposed_moves: Vec::new(),
            least_columns: None,
            is_conditional: condition.is_some(),
            is_loop: false,
            steps: 0,
            cases: 0,
            just_closed: false,
        }
    }

    /// The problem. For an argument about every length, one of those boards.
    #[must_use]
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// What is proved, with any assumptions: `knight on 4x4 has no open tour`.
    #[must_use]
    pub fn claim(&self) -> &str {
        &self.claim
    }

    /// Whether it shows, with no assumption, that this very problem has no tour.
    #[must_use]
    pub fn settles(&self, problem: &Problem) -> bool {
        // What has no tour has none on any condition.
        let bare = (!self.problem.has_conditions()).then(|| problem.unconditioned());
        let problem = bare.as_ref().unwrap_or(problem);
        let is_the_same = match (self.least_columns, self.problem.board(), problem.board()) {
            (Some(least), Some(shown), Some(asked)) => {
                let resized = self.problem.resized(&[shown.sides[0], asked.sides[1]]);
                asked.sides[1] >= least && resized.as_ref() == Ok(problem)
            }
            _ => self.problem == *problem,
        };
        is_the_same && !self.is_conditional
    }

    /// Whether it is only about tours that use or avoid certain moves.
    #[must_use]
    pub fn is_conditional(&self) -> bool {
        self.is_conditional
    }

    /// The steps in words, or a summary of a long proof.
    #[must_use]
    pub fn sentences(&self) -> Vec<String> {
        if self.steps <= MAX_SENTENCES {
            return self.sentences.clone();
        }
        vec![format!("All {} steps hold, and close {}.", self.steps, counted(self.cases, "case"))]
    }

    /// The cells singled out on the way to the first contradiction.
    #[must_use]
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The moves that are forced or assumed at the first contradiction.
    #[must_use]
    pub fn used_moves(&self) -> &[[u32; 2]] {
        &self.used_moves
    }

    /// Those of the used moves that are only assumed.
    #[must_use]
    pub fn supposed_moves(&self) -> &[[u32; 2]] {
        &self.supposed_moves
    }

    /// The moves that are ruled out at the first contradiction.
    #[must_use]
    pub fn dropped_moves(&self) -> &[[u32; 2]] {
        &self.dropped_moves
    }

    /// Whether the first contradiction is that the used moves finish too soon.
    #[must_use]
    pub fn is_loop(&self) -> bool {
        self.is_loop
    }

    /// The number of cases, which is 1 unless the proof branches.
    #[must_use]
    pub fn cases(&self) -> usize {
        self.cases
    }

    pub(crate) fn record(&mut self, step: &Step, finding: &Finding, case: &Case) {
        if self.cases == 0 {
            self.mark(step);
            if let Finding::Open(Progress::Branched { link }) = *finding
                && link.iter().all(|&end| end < self.split.cell_count())
            {
                self.supposed_moves.push(link.map(|cell| self.whole(cell) as u32));
            }
            if let Finding::Closed(contradiction) = finding {
                self.is_loop = matches!(contradiction, Contradiction::Loop { .. });
                let all = |state| {
                    let moves = case.links.moves().filter(|&(link, _)| case.state(link) == state);
                    moves
                        .map(|(_, cells)| cells.map(|cell| self.whole(cell) as u32))
                        .filter(|[a, b]| a != b)
                        .collect()
                };
                (self.used_moves, self.dropped_moves) = (all(State::Used), all(State::Dropped));
            }
        }
        self.tell(finding);
    }

    pub(crate) fn tell(&mut self, finding: &Finding) {
        if self.steps < MAX_SENTENCES {
            let sentence = match finding {
                Finding::Open(progress) => self.progress(progress),
                Finding::Closed(contradiction) => self.contradiction(contradiction),
            };

            self.sentences.extend(
                self.just_closed.then(|| "So the last open supposition is false.".to_owned()),
            );
            self.sentences.push(sentence);
        }
        self.just_closed = matches!(finding, Finding::Closed(_));
        self.steps += 1;
        self.cases += usize::from(self.just_closed);
    }

    /// The cell of the problem that a cell of the steps is, or is half of.
    fn whole(&self, cell: usize) -> usize {
        if self.problem.is_directed() { cell / 2 } else { cell }
    }

    pub(crate) fn add_mark(&mut self, role: Role, names: &[String]) {
        let cells = names.iter().filter_map(|name| Some(self.whole(self.split.cell(name).ok()?)));
        self.marks.push(Mark { role, cells: cells.flat_map(u32::try_from).collect() });
    }

    pub(crate) fn mark(&mut self, step: &Step) {
        match step {
            Step::Cut { cells } => self.add_mark(Role::Cut, cells),
            Step::Degree { cell } | Step::Loop { cell } => {
                self.add_mark(Role::Fault, cell.as_slice())
            }
            Step::Alternate { sets } => {
                sets.iter().for_each(|set| self.add_mark(Role::Alternate, set))
            }
            Step::Count { weights, loops } => {
                for group in weights {
                    self.add_mark(Role::Weight(group.weight.as_i64().unwrap_or(0)), &group.cells);
                }
                for set in loops {
                    self.add_mark(Role::Loop(set.times.as_i64().unwrap_or(0)), &set.cells);
                }
            }
            _ => {}
        }
    }

    fn link(&self, [a, b]: [usize; 2]) -> String {
        match (self.split.name(a), self.cell(b)) {
            (a, Some(b)) => format!("the move {a}-{b}"),
            (a, None) => format!("an end at {a}"),
        }
    }

    /// The name of a node, unless it is the apex.
    fn cell(&self, node: usize) -> Option<String> {
        (node < self.split.cell_count()).then(|| self.split.name(node))
    }

    fn progress(&self, progress: &Progress) -> String {
        let noun = if self.problem.is_open() { "moves or ends" } else { "moves" };
        match *progress {
            Progress::Branched { link } => {
                format!("Suppose that the tour has {}.", self.link(link))
            }
            Progress::Forced { used, dropped: 0 } => {
                format!("Cells with no choice force {noun}: {used}.")
            }
            Progress::Forced { used: 0, dropped } => {
                format!("Full cells rule out {noun}: {dropped}.")
            }
            Progress::Forced { used, dropped } => {
                format!("Of the {noun}, {used} are forced and {dropped} ruled out.")
            }
            Progress::Shortcut { link } => {
                format!("With {} the tour would finish early.", self.link(link))
            }
            Progress::EndColours => {
                "Every move changes colour, which fixes the colours of the ends.".to_owned()
            }
            Progress::Alternates { sets, middle_moves } => {
                let sets = if sets == 1 { "the set" } else { "each set" };
                let middle = middle_moves.map_or(String::new(), |moves| {
                    format!(
                        " The only move to miss it is the middle move, which is one of {moves}."
                    )
                });
                format!(
                    "No move stays within {sets}, which is half of the cells and has both colours, so it holds both ends.{middle}"
                )
            }
        }
    }

    fn contradiction(&self, contradiction: &Contradiction) -> String {
        match *contradiction {
            Contradiction::Degree { node, used, left } => match (self.cell(node), used > 2) {
                (Some(cell), true) => format!("Too many moves are forced at {cell}."),
                (Some(cell), false) => format!("Too few moves are left at {cell}."),
                (None, true) => format!("The tour would have {used} ends."),
                (None, false) => format!("Only {} could be an end.", counted(left, "cell")),
            },
            Contradiction::Loop { node } => match self.cell(node) {
                Some(cell) => {
                    format!("The forced moves at {cell} finish without visiting every cell.")
                }
                None => "The forced moves join the ends without visiting every cell.".to_owned(),
            },
            Contradiction::Colours { dark, light } => {
                format!(
                    "Every move changes colour, but there are {dark} dark cells and {light} light."
                )
            }
            Contradiction::Clash(ref why) | Contradiction::NoPolygon(ref why) => why.clone(),
            Contradiction::Swept { states } => format!(
                "Every way to take or leave each move in turn ends in a fault; the sweep holds at most {}.",
                counted(states, "state")
            ),
            Contradiction::NoNumbering => {
                "Every way to number the cells from the clues on ends in a fault.".to_owned()
            }
            Contradiction::NoEnds => "No two cells can be the ends.".to_owned(),
            Contradiction::Apart { cell } => {
                let [first, other] = [0, cell].map(|cell| self.split.name(cell));
                format!("No sequence of moves leads from {first} to {other}.")
            }
            Contradiction::Cut { cells: 0, pieces, .. } => {
                format!("The cells fall into {pieces} pieces with no move left between them.")
            }
            Contradiction::Cut { cells, pieces, allowed } => format!(
                "Taking out {} leaves {pieces} pieces, but a tour would fall into at most {allowed}.",
                counted(cells, "cell")
            ),
            Contradiction::Count { need, have } => format!(
                "By the weights, the moves of a tour must add up to at least {need}, but they can give at most {have}."
            ),
            Contradiction::OneColour => {
                "No move stays within the set, which is half of the cells, so it takes \
                 every second place and has one colour. But it has both."
                    .to_owned()
            }
            Contradiction::NoMiddleMove => {
                "No move stays within a set, which is half of each colour, so the middle \
                 move of the tour must miss every set. No move does."
                    .to_owned()
            }
        }
    }
}
