//! Pictures of tours, proofs, the answers to puzzles, and counts.

mod counts;
mod entries;
mod pairs;
mod sheet;
mod tours;

use std::str::FromStr;

use leaper_check::{Checked, Refutation, Tour};
use leaper_draw::Subject;
pub use leaper_draw::{Colour, Format, Page, Show, Style, Tiling};
use leaper_graph::text::choice;
use serde_json::json;

use crate::check::asked::{Asked, refuse};
use crate::check::input::{self, Document, Fault, Form, Input, Source};
use crate::check::witness::GROWTH;
use crate::{Control, Description, Entries, Error, Kind, Problem, Query, Vertex, cells_named};

/// Asks for a picture of what a text holds. It is checked first, so nothing invalid is drawn.
///
/// ```
/// use leaper::Control;
/// use leaper::draw::{Draw, Drawn, Format};
///
/// let grid = "1  4  7 10\n12  9  2  5\n3  6 11  8";
/// let Drawn::Page(page) = Draw::new(grid).run(&Control::default())? else { unreachable!() };
/// assert!(page.svg(None)?.contains("<svg"));
/// assert!(page.bytes(Format::Png, Some(400))?.starts_with(b"\x89PNG"));
/// # Ok::<(), leaper::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Draw<'a> {
    matter: Matter<'a>,
    wants_solution: bool,
    description: Description,
    takes_holes: bool,
    reading: Option<Reading>,
    limit: Option<usize>,
    phrase: Option<String>,
    style: Style,
}

#[derive(Clone, Copy, Debug)]
enum Matter<'a> {
    Written(Source<'a>),
    Table(&'a Entries),
    Board,
}

/// What a text holds, where that is not plain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reading {
    /// Lists of cells, or numbered grids.
    Tours,
    /// A grid of numbers, or a number for each of some pairs of cells, for a heat map.
    Counts,
    /// The tours between each pair of ends, even if all those pairs are moves.
    Ends,
    /// A drawing of a board, with any clues.
    Puzzle,
    /// Lines with a value and its count, for a bar chart.
    Values,
    /// Cells in order, which need not be all.
    Path,
    /// Cells, to be drawn with every move between two of them.
    Cells,
}

impl FromStr for Reading {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        choice(
            name,
            [
                ("tours", Self::Tours),
                ("counts", Self::Counts),
                ("ends", Self::Ends),
                ("puzzle", Self::Puzzle),
                ("values", Self::Values),
                ("path", Self::Path),
                ("cells", Self::Cells),
            ],
        )
    }
}

/// The answer to a [`Draw`].
#[derive(Debug)]
pub enum Drawn {
    /// The picture.
    Page(Page),
    /// The first fault in what was to be drawn.
    Invalid(String),
}

/// The picture of one tour, in the usual style.
///
/// # Errors
/// If it is no tour of the problem, or is past a limit.
pub fn tour(problem: &Problem, cells: &[Vertex], control: &Control) -> Result<Page, Error> {
    let style = Style::default();
    Page::admit(1, cells.len(), &style, control)?;
    let tour = leaper_check::Problem::stated(problem).and_then(|it| it.tour_of_cells(cells));
    let mut subject = Subject::tour(&tour.map_err(Error::invalid)?)?;
    subject.locate(problem);
    Page::new(&[subject], &style, control)
}

impl<'a> Draw<'a> {
    /// The picture of a text: tours, certificates, a colouring argument, a witness, or the counts
    /// by start, by move or by ends.
    #[must_use]
    pub fn new(text: &'a str) -> Self {
        Self {
            matter: Matter::Written(Source::Text(text)),
            wants_solution: false,
            description: Description::default(),
            takes_holes: false,
            reading: None,
            limit: None,
            phrase: None,
            style: Style::default(),
        }
    }

    /// The picture of a file, which is read no further than a page has room. `-` is standard input.
    #[cfg(feature = "files")]
    #[must_use]
    pub fn file(path: &'a std::path::Path) -> Self {
        Self { matter: Matter::Written(Source::Path(path)), ..Self::new("") }
    }

    /// The picture of a table: a heat map, or a bar chart.
    #[must_use]
    pub fn table(entries: &'a Entries) -> Self {
        Self { matter: Matter::Table(entries), ..Self::new("") }
    }

    /// The board of the description, empty but for any clues and conditions.
    #[must_use]
    pub fn board() -> Self {
        Self { matter: Matter::Board, ..Self::new("") }
    }

    /// Solves a puzzle, and draws that in place of its sheet.
    #[must_use]
    pub fn solution(self, wants_solution: bool) -> Self {
        Self { wants_solution, ..self }
    }

    /// Says which tours are meant. Unless it gives their kind, they are open if some do not close.
    #[must_use]
    pub fn about(self, description: Description) -> Self {
        Self { description, ..self }
    }

    /// Takes the entries of a grid that have no number for holes.
    #[must_use]
    pub fn holes(self, takes_holes: bool) -> Self {
        Self { takes_holes, ..self }
    }

    /// Says what the text holds.
    #[must_use]
    pub fn reading(self, reading: impl Into<Option<Reading>>) -> Self {
        Self { reading: reading.into(), ..self }
    }

    /// Draws only so many of the first tours or proofs.
    #[must_use]
    pub fn limit(self, limit: impl Into<Option<usize>>) -> Self {
        Self { limit: limit.into(), ..self }
    }

    /// Spreads a phrase along each tour, as a word puzzle.
    #[must_use]
    pub fn phrase(self, phrase: impl Into<Option<String>>) -> Self {
        Self { phrase: phrase.into(), ..self }
    }

    /// Says how the picture looks.
    #[must_use]
    pub fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// The page, ready to be written.
    ///
    /// # Errors
    /// If the text is not understood, the options do not suit it, or a limit is reached.
    pub fn run(&self, control: &Control) -> Result<Drawn, Error> {
        let mut description = self.description.clone();
        if matches!(self.reading, Some(Reading::Counts | Reading::Ends)) {
            description.kind.get_or_insert(Kind::Open);
        }
        let drawing = Drawing { draw: self, asked: Asked::new(&description)?, control };
        if let Some(problem) = drawing.problem() {
            drawing.admit(1, usize::try_from(problem.vertex_count()).unwrap_or(usize::MAX))?;
        }
        let subjects = match self.matter {
            Matter::Written(source) => {
                drawing.subjects(Input::open(source, control)?).map_err(|fault| match fault {
                    Fault::Failed(error) => source.place(error).into(),
                    invalid => invalid,
                })
            }
            Matter::Table(table) => entries::subject(table).map(|it| vec![it]).map_err(Fault::from),
            Matter::Board => drawing.sheet(None).map(|it| vec![it]),
        };
        let mut subjects = match subjects {
            Ok(subjects) => subjects,
            Err(Fault::Invalid(fault)) => return Ok(Drawn::Invalid(fault)),
            Err(Fault::Failed(error)) => return Err(error),
        };
        if self.phrase.is_some() && !subjects.iter().all(Subject::is_word_puzzle) {
            return Err(Error::invalid("`phrase` needs a tour to follow"));
        }
        drawing
            .problem()
            .into_iter()
            .for_each(|it| subjects.iter_mut().for_each(|subject| subject.locate(it)));
        Page::new(&subjects, &self.style, control).map(Drawn::Page)
    }
}

struct Drawing<'a> {
    draw: &'a Draw<'a>,
    asked: Asked<'a>,
    control: &'a Control,
}

impl Drawing<'_> {
    fn problem(&self) -> Option<&Problem> {
        self.asked.query.as_ref().map(Query::problem)
    }

    /// How many subjects to read: one more than fits, unless there is a limit.
    fn wanted(&self) -> usize {
        self.draw.limit.unwrap_or(usize::MAX).min(Page::MAX_SUBJECTS + 1)
    }

    fn admit(&self, subjects: usize, cells: usize) -> Result<(), Error> {
        Page::admit(subjects, cells, &self.draw.style, self.control).map(drop).map_err(|error| {
            match error {
                Error::TooLarge(limit) if subjects > 1 => {
                    Error::too_large(format_args!("{limit}; `limit N` draws the first N"))
                }
                other => other,
            }
        })
    }

    fn subjects(&self, mut input: Input) -> Result<Vec<Subject>, Fault> {
        let form = input.form()?;
        let may_be_grid = matches!(self.draw.reading, None | Some(Reading::Tours));
        let holes = ("holes", self.draw.takes_holes && !(form == Form::Other && may_be_grid));
        refuse([holes], "the grids of tours", "this file")?;
        let may_be_puzzle =
            form == Form::Other && self.problem().is_none() && !self.draw.takes_holes;
        let subject = match (form, self.draw.reading) {
            (_, reading)
                if reading == Some(Reading::Puzzle)
                    || self.draw.wants_solution
                    || reading.is_none() && may_be_puzzle && sheet::is_puzzle(input.start()) =>
            {
                self.sheet(Some(&input.rest(GROWTH)?))?
            }
            (Form::Json, None | Some(Reading::Tours | Reading::Counts)) => {
                return self.documents(input);
            }
            (_, Some(Reading::Tours)) => return self.tours(String::new(), input),
            (Form::Other, None | Some(Reading::Counts)) if pairs::is_table(input.start()) => {
                self.pair_map(&input.rest(GROWTH)?)?
            }
            (_, Some(Reading::Ends)) => self.pair_map(&input.rest(GROWTH)?)?,
            (_, Some(Reading::Values)) => entries::of_values(&input.rest(GROWTH)?)?,
            (_, Some(Reading::Counts)) => self.heat_map(&input.rest(GROWTH)?)?,
            (_, Some(reading)) => self.cells(&input.rest(GROWTH)?, reading)?,
            (Form::Witness, None) => self.witness(&input.rest(GROWTH)?)?,
            (Form::Argument, None) => {
                self.proof(&leaper_check::check_argument(&input.rest(GROWTH)?)?)?
            }
            _ if self.draw.takes_holes || !counts::is_table(input.start(), self.problem()) => {
                return self.tours(String::new(), input);
            }
            // Coordinates look like counts, but do not fit the board.
            _ => {
                let text = input.rest(GROWTH)?;
                let table = self.heat_map(&text).map(|subject| vec![subject]);
                return table.or_else(|misfit| self.tours(text, input).map_err(|_| misfit));
            }
        };
        Ok(vec![subject])
    }

    fn documents(&self, mut input: Input) -> Result<Vec<Subject>, Fault> {
        let (mut subjects, mut cells) = (Vec::new(), 0);
        while subjects.len() < self.wanted()
            && let Some(document) = input.document()?
        {
            if subjects.is_empty() && document.format()? == input::Format::Record {
                return Ok(vec![counts::of_records(document, input)?]);
            }
            let subject = self.document(&document)?;
            cells += subject.cell_count();
            subjects.push(subject);
            self.admit(subjects.len(), cells)?;
        }
        Ok(subjects)
    }

    fn document(&self, document: &Document) -> Result<Subject, Fault> {
        match document.format()? {
            _ if self.draw.reading == Some(Reading::Counts) => {
                Err(Fault::unreadable("this JSON holds no counts"))
            }
            input::Format::Certificate => match document.certificate(self.control)? {
                Checked::Tour(tour) => {
                    self.require_board(tour.problem())?;
                    self.tour(&self.asked.rules.verify(tour)?)
                }
                Checked::Refutation(proof) => self.proof(&proof),
            },
            input::Format::Witness => self.witness(&document.text),
            _ => Err(Fault::unreadable(format_args!(
                "the object on line {} has no picture",
                document.line
            ))),
        }
    }

    fn tour(&self, tour: &Tour) -> Result<Subject, Fault> {
        Ok(match &self.draw.phrase {
            Some(phrase) => {
                Subject::word_puzzle(tour, leaper_puzzles::syllables(phrase, tour.cells().len())?)?
            }
            None => Subject::tour(tour)?,
        })
    }

    fn proof(&self, proof: &Refutation) -> Result<Subject, Fault> {
        self.require_board(proof.problem())?;
        Ok(Subject::proof(proof)?)
    }

    fn witness(&self, text: &str) -> Result<Subject, Fault> {
        let witness = leaper_check::check_witness(text, &self.asked.graph())?;
        self.require_board(witness.problem())?;
        Ok(Subject::witness(&witness)?)
    }

    /// A file that states its problem is drawn as it says, so options for another board are a slip.
    fn require_board(&self, stated: &leaper_check::Problem) -> Result<(), Fault> {
        match self.problem() {
            Some(named) if json!(named)["board"] != json!(stated)["board"] => {
                return Err(Fault::unreadable(format_args!(
                    "it is about {stated}, but the options name {named}"
                )));
            }
            _ if self.draw.description.has_conditions() => self.asked.require_problem(stated)?,
            _ => {}
        }
        Ok(self.admit(1, stated.cell_count())?)
    }

    fn heat_map(&self, text: &str) -> Result<Subject, Fault> {
        Ok(Subject::heat_map(counts::of_text(text, self.problem())?))
    }

    fn cells(&self, text: &str, reading: Reading) -> Result<Subject, Error> {
        let problem = self.problem();
        let problem = problem.ok_or_else(|| {
            Error::invalid("cells need their board: give `size`, `board` or `graph`")
        })?;
        self.control.reserve("the graph", problem.graph_bytes())?;
        let cells = cells_named(text, problem)?;
        match reading {
            Reading::Path => Subject::path(problem, &cells),
            _ => Subject::moves_among(problem, &cells),
        }
    }
}
