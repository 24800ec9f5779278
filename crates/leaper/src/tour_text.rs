//! Tours as text, fast enough to keep up with the search.

use std::convert::Infallible;

use serde_json::{Value, json};

use crate::{Board, Control, Error, Problem, Query, Vertex};

/// A name of up to this many bytes is copied as one word.
const WORD: usize = 8;
const MAX_GRID_CELLS: u64 = 200_000_000;
const BYTES_PER_WRITE: usize = 1 << 16;

/// How a tour is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TourFormat {
    /// A line with the names of its cells.
    #[default]
    Cells,
    /// A line with its certificate, which also states the problem and the rules.
    Certificate,
    /// The board, top row first, with the cells numbered from 1 and `#` for a hole. A blank line
    /// parts the layers of a box.
    Grid,
}

impl TourFormat {
    /// Whether the problem's tours can be written in this way.
    ///
    /// # Errors
    /// For the grid of a graph, or of a board with over 200 million cells.
    pub fn admit(self, problem: &Problem) -> Result<(), Error> {
        match problem.board() {
            _ if self != Self::Grid => Ok(()),
            None => Err(Error::invalid("`format grid` needs a board, not a graph")),
            Some(board) if board.shape().cell_count() > MAX_GRID_CELLS => Err(Error::too_large(
                format_args!("a grid may have at most {MAX_GRID_CELLS} cells"),
            )),
            Some(_) => Ok(()),
        }
    }

    /// Hands `take` the text of any path, in pieces. A grid shows `.` for an unvisited cell. Only a
    /// tour has a certificate, so that format gives the cells.
    ///
    /// # Errors
    /// Those of `take`, the control and [`TourFormat::admit`].
    ///
    /// # Panics
    /// If a cell is not the problem's.
    pub fn write_path<E: From<Error>>(
        self,
        problem: &Problem,
        path: &[Vertex],
        control: &Control,
        take: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let format = if self == Self::Certificate { Self::Cells } else { self };
        format.stream(problem, None, control, |_, sink| sink(path), take)
    }

    /// Writes the cells as `source` spells them out, so that their text is never held whole.
    pub(crate) fn stream<E: From<Error>>(
        self,
        problem: &Problem,
        rules: Option<&Value>,
        control: &Control,
        source: impl FnOnce(&Control, &mut dyn FnMut(&[Vertex]) -> Result<(), E>) -> Result<(), E>,
        mut take: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.admit(problem)?;
        if let (Self::Grid, Some(board)) = (self, problem.board()) {
            let left = control.reserve("the grid", 4.0 * board.vertex_count() as f64)?;
            let (mut numbers, mut count) = (vec![0; board.vertex_count() as usize], 0);
            source(&left.part(0.0, 0.5), &mut |cells| {
                for &cell in cells {
                    count += 1;
                    numbers[cell as usize] = count;
                }
                Ok(())
            })?;
            let mut text = Vec::new();
            append_grid(board, &numbers, &mut text, |text, share| {
                if text.len() >= BYTES_PER_WRITE {
                    control.check()?;
                    control.report(0.5 + 0.5 * share);
                    take(text)?;
                    text.clear();
                }
                Ok::<(), E>(())
            })?;
            return take(&text);
        }
        let as_json = self == Self::Certificate;
        let (mut text, closing) =
            if as_json { certificate_frame(problem, rules) } else { (String::new(), "\n") };
        let (mut lead, separator) = ("", if as_json { "," } else { " " });
        source(control, &mut |cells| {
            for &cell in cells {
                text.push_str(std::mem::replace(&mut lead, separator));
                if as_json {
                    text.push_str(&json!(problem.vertex_name(cell)).to_string());
                } else {
                    problem.push_vertex_name(cell, &mut text);
                }
                if text.len() >= BYTES_PER_WRITE {
                    take(text.as_bytes())?;
                    text.clear();
                }
            }
            Ok(())
        })?;
        take((text + closing).as_bytes())
    }
}

/// A board with a number for each cell, or `.` for 0.
pub(crate) fn grid(board: &Board, numbers: &[u32]) -> String {
    let mut text = Vec::new();
    let Ok(()) = append_grid(board, numbers, &mut text, |_, _| Ok::<(), Infallible>(()));
    String::from_utf8_lossy(&text).into_owned()
}

/// Appends a grid, and lets `drain` take the text after each entry, with the share that is done.
/// A cell with the number 0 is unvisited.
fn append_grid<E>(
    board: &Board,
    numbers: &[u32],
    out: &mut Vec<u8>,
    mut drain: impl FnMut(&mut Vec<u8>, f64) -> Result<(), E>,
) -> Result<(), E> {
    let [rows, columns] = [board.shape().rows(), board.shape().columns()].map(u64::from);
    let (lines, width) =
        (board.shape().cell_count() / columns, numbers.len().ilog10() as usize + 1);
    for line in 0..lines {
        out.extend((line > 0 && line % rows == 0).then_some(b'\n'));
        let (row, share) =
            (line / rows * rows + rows - 1 - line % rows, line as f64 / lines as f64);
        for column in 0..columns {
            // Room for any number, and then the blank or the line's end.
            let mut entry = [b' '; 11];
            match board.vertex_of(row * columns + column).map(|cell| numbers[cell as usize]) {
                None => entry[9] = b'#',
                Some(0) => entry[9] = b'.',
                Some(mut number) => {
                    let mut at = 10;
                    while number > 0 {
                        at -= 1;
                        (entry[at], number) = (b'0' + (number % 10) as u8, number / 10);
                    }
                }
            }
            if column + 1 == columns {
                entry[10] = b'\n';
            }
            out.extend_from_slice(&entry[10 - width..]);
            drain(out, share)?;
        }
    }
    Ok(())
}

/// The text of a certificate before and after the cells of its tour.
fn certificate_frame(problem: &Problem, rules: Option<&Value>) -> (String, &'static str) {
    let (problem, rules) = (json!(problem), rules.map(|rules| format!(r#""rules":{rules},"#)));
    let (header, rules) =
        (r#""format":"leaper-certificate","version":1"#, rules.unwrap_or_default());
    (format!(r#"{{{header},"problem":{problem},{rules}"tour":["#), "]}\n")
}

impl Query {
    /// The certificate which claims that the cells of these names are a tour of the query. Nothing
    /// is verified: that is for [`crate::Check`].
    #[must_use]
    pub fn claim(&self, names: &[String]) -> String {
        let rules = self.rules.as_ref().map(|rules| json!(rules));
        let (opening, closing) = certificate_frame(&self.problem, rules.as_ref());
        let quoted = Vec::from_iter(names.iter().map(|name| json!(name).to_string()));
        opening + &quoted.join(",") + closing
    }
}

/// Writes the tours of one query: a line each, or a grid and a blank line.
#[derive(Clone, Debug)]
pub struct TourText {
    opening: String,
    closing: &'static str,
    /// Each cell's name and a one-byte separator; at the end, a word of padding.
    names: Vec<u8>,
    starts: Vec<usize>,
    grid: Option<Board>,
}

impl TourText {
    /// Spells every cell's name once.
    ///
    /// # Errors
    /// As [`TourFormat::admit`].
    pub fn new(query: &Query, format: TourFormat) -> Result<Self, Error> {
        format.admit(&query.problem)?;
        let grid = query.problem.board().filter(|_| format == TourFormat::Grid).cloned();
        let as_json = format == TourFormat::Certificate;
        let rules = query.rules.as_ref().map(|rules| json!(rules));
        let (opening, closing) = if as_json {
            certificate_frame(&query.problem, rules.as_ref())
        } else {
            (String::new(), "\n")
        };
        let spell = |name: String| if as_json { format!("{},", json!(name)) } else { name + " " };
        let (mut names, mut starts) = (Vec::new(), vec![0]);
        for vertex in 0..query.problem.vertex_count() {
            names.extend(spell(query.problem.vertex_name(vertex as Vertex)).bytes());
            starts.push(names.len());
        }
        names.extend([0; WORD]);
        Ok(Self { opening, closing, names, starts, grid })
    }

    /// Appends the text of a tour.
    ///
    /// # Panics
    /// May panic unless the tour visits every cell once.
    pub fn append(&self, tour: &[Vertex], out: &mut Vec<u8>) {
        if let Some(board) = &self.grid {
            let mut numbers = vec![0; tour.len()];
            (1..).zip(tour).for_each(|(number, &cell)| numbers[cell as usize] = number);
            let Ok(()) = append_grid(board, &numbers, out, |_, _| Ok::<(), Infallible>(()));
            return out.push(b'\n');
        }
        out.extend_from_slice(self.opening.as_bytes());
        let mut at = out.len();
        out.resize(at + self.names.len(), 0);
        for &cell in tour {
            let start = self.starts[cell as usize];
            let length = self.starts[cell as usize + 1] - start;
            if length <= WORD {
                out[at..][..WORD].copy_from_slice(&self.names[start..][..WORD]);
            } else {
                out[at..][..length].copy_from_slice(&self.names[start..][..length]);
            }
            at += length;
        }
        out.truncate(at - 1);
        out.extend_from_slice(self.closing.as_bytes());
    }
}
