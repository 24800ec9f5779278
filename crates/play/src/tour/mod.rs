//! The games of one piece: looking for a tour, and following a hidden one.

mod outlook;
mod walk;
mod words;

use leaper_graph::{Error, Vertex};

use self::outlook::Outlook;
use self::walk::Walk;
pub(crate) use self::words::WordPuzzle;
use crate::background::Background;
use crate::field::Field;
use crate::mode::{Look, Mode, Refusal, Tile, Tone};

/// When a player sees Warnsdorff's numbers, and whether the tour can still be completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hints {
    /// Always.
    Shown,
    /// Only from asking for a hint until the next move.
    Hidden,
}

pub(crate) struct Touring {
    hints: Hints,
    walk: Walk,
    /// `None` until the work in the background is done.
    outlook: Option<Outlook>,
    work: Option<Background<Outlook>>,
    /// The last tour that was found. While the walk follows it, there is nothing to work out.
    known_tour: Vec<Vertex>,
    wants_hint: bool,
}

impl Touring {
    pub(crate) fn new(field: &Field, opening: &[Vertex]) -> Result<Self, Error> {
        let first = field.problem.clues().first().filter(|clue| clue.0 == 1).map(|clue| clue.1);
        let mut walk = Walk::new(field, field.problem.from().or(first));
        if opening.iter().any(|&cell| cell as usize >= field.cell_count()) {
            return Err(Error::Invalid("a cell is not on the board".to_owned()));
        }
        if let Some((given, &first)) = walk.last().zip(opening.first()).filter(|(a, b)| a != *b) {
            let [given, first] = [given, first].map(|cell| field.name(cell));
            return Err(Error::Invalid(format!("the tour is to start at {given}, not at {first}")));
        }
        let mut onward = opening.iter().skip(walk.cells().len());
        onward.try_for_each(|&cell| walk.step(cell)).map_err(Error::Invalid)?;
        let mut game = Self {
            hints: Hints::Shown,
            walk,
            outlook: None,
            work: None,
            known_tour: Vec::new(),
            wants_hint: false,
        };
        game.reconsider();
        Ok(game)
    }

    pub(crate) fn with(self, hints: Hints) -> Self {
        Self { hints, ..self }
    }

    fn is_telling(&self) -> bool {
        self.hints == Hints::Shown || self.wants_hint
    }

    /// What the player may know of it.
    fn told_outlook(&self) -> Option<&Outlook> {
        self.outlook.as_ref().filter(|_| self.is_telling())
    }

    fn reconsider(&mut self) {
        self.wants_hint = false;
        if !self.known_tour.is_empty() && self.known_tour.starts_with(self.walk.cells()) {
            (self.outlook, self.work) = (Some(Outlook::Possible(self.known_tour.clone())), None);
        } else {
            let walk = self.walk.clone();
            self.outlook = None;
            self.work = Some(Background::start(&self.walk.field.control, move |control| {
                outlook::of(&walk, control)
            }));
        }
    }

    fn advice(&self) -> Option<String> {
        if !self.wants_hint || self.outlook.is_none() || self.walk.is_tour() {
            return None;
        }
        Some(match self.hint() {
            Some(cell) => self.walk.advice(cell),
            None if self.walk.can_undo() => "Hint: undo a move.".to_owned(),
            None => "There is no hint to give.".to_owned(),
        })
    }
}

impl Mode for Touring {
    fn title(&self) -> String {
        let problem = &self.walk.field.problem;
        let end = problem.to().map(|to| format!(" to {}", problem.vertex_name(to)));
        let conditions = problem.conditions_in_words().replacen(" that", ";", 1);
        format!("Tour: {problem}, {}{}{conditions}", problem.kind(), end.unwrap_or_default())
    }

    fn tile(&self, cell: Vertex) -> Tile {
        let mark = match self.told_outlook() {
            Some(Outlook::Impossible { marks, .. }) => marks.get(&cell).map_or("", String::as_str),
            _ => "",
        };
        let clue = self.walk.field.problem.clues().iter().find(|clue| clue.1 == cell);
        let (text, look) = match self.walk.number(cell) {
            Some(number) if self.walk.last() == Some(cell) => (number.to_string(), Look::Current),
            Some(number) => (number.to_string(), Look::Visited),
            None if let Some((number, _)) = clue => (
                format!("={number}"),
                if self.walk.can_reach(cell) { Look::Reachable } else { Look::Marked },
            ),
            None if self.walk.can_reach(cell) && !self.is_telling() => {
                (".".to_owned(), Look::Reachable)
            }
            None if self.walk.can_reach(cell) => {
                (self.walk.onward(cell).count().to_string(), Look::Reachable)
            }
            None if mark.is_empty() => (".".to_owned(), Look::Free),
            None => (String::new(), Look::Marked),
        };
        Tile {
            text: text + mark,
            look: if self.hint() == Some(cell) { Look::Hinted } else { look },
        }
    }

    fn text_widths(&self) -> [usize; 2] {
        let digits = self.walk.field.cell_count().to_string().len();
        [digits + usize::from(self.walk.field.problem.has_clues()), digits + 2]
    }

    fn status(&self) -> Vec<(Tone, String)> {
        let (visited, cells) = (self.walk.cells().len(), self.walk.field.cell_count());
        let (tone, verdict) = match &self.outlook {
            _ if self.walk.is_tour() => (Tone::Good, "The tour is complete!"),
            _ if !self.is_telling() && visited == cells => (Tone::Bad, "This is no such tour."),
            _ if !self.is_telling() && visited == 0 => (Tone::Plain, "Choose a cell to start on."),
            _ if !self.is_telling() => (Tone::Plain, "Your move."),
            None => (Tone::Plain, "Thinking..."),
            Some(Outlook::Undecided) => {
                (Tone::Plain, "It is not known whether the tour can be completed.")
            }
            Some(Outlook::Possible(_)) if visited == 0 => {
                (Tone::Good, "Choose a cell to start on.")
            }
            Some(Outlook::Possible(_)) => (Tone::Good, "The tour can be completed."),
            Some(Outlook::Impossible { .. }) if visited == 0 => {
                (Tone::Bad, "There is no such tour.")
            }
            Some(Outlook::Impossible { .. }) => (Tone::Bad, "The tour cannot be completed."),
        };
        let mut lines = vec![
            (tone, verdict.to_owned()),
            (Tone::Plain, format!("Visited {visited} of {cells}.")),
        ];
        lines.extend(self.advice().map(|advice| (Tone::Plain, advice)));
        if let Some(Outlook::Impossible { reason, .. }) = self.told_outlook() {
            lines.push((Tone::Plain, reason.clone()));
        }
        lines
    }

    fn piece(&self) -> Option<Vertex> {
        self.walk.last()
    }

    fn reachable(&self) -> Vec<Vertex> {
        self.walk.reachable()
    }

    fn choose(&mut self, cell: Vertex) -> Result<(), Refusal> {
        self.walk.choose(cell).map(|()| self.reconsider())
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        self.walk.undo().map(|()| self.reconsider())
    }

    fn restart(&mut self) {
        self.walk.restart();
        self.reconsider();
    }

    fn ask_hint(&mut self) {
        self.wants_hint = true;
    }

    fn hint(&self) -> Option<Vertex> {
        self.outlook
            .as_ref()
            .filter(|_| self.wants_hint)
            .and_then(|_| self.walk.towards(&self.known_tour))
    }

    fn record(&self) -> Result<&[Vertex], Refusal> {
        Some(self.walk.cells())
            .filter(|cells| !cells.is_empty())
            .ok_or_else(|| "there is nothing to save yet".to_owned())
    }

    fn advance(&mut self) -> bool {
        if let Some(outlook) = self.work.as_mut().and_then(Background::result) {
            if let Outlook::Possible(tour) = &outlook {
                self.known_tour.clone_from(tour);
            }
            (self.outlook, self.work) = (Some(outlook), None);
        }
        self.work.is_some()
    }
}

#[cfg(test)]
mod tests {
    use leaper_graph::Kind;

    use super::*;
    use crate::mode::settled_status;

    #[test]
    fn hints_lead_out_of_a_lost_walk_to_a_tour() {
        let field = Field::of("6x6", "knight", Kind::Closed);
        let mut game = Touring::new(&field, &field.cells("d4 b3")).unwrap();
        assert!(settled_status(&mut game).contains("can be completed"));
        game.choose(field.cells("c1")[0]).unwrap();
        game.ask_hint();
        let status = settled_status(&mut game);
        assert!(
            status.contains("cannot be completed") && status.contains("go back to b3"),
            "{status}"
        );
        while let Some(cell) = game.hint() {
            game.choose(cell).unwrap();
            game.ask_hint();
        }
        assert!(settled_status(&mut game).contains("is complete!\nVisited 36 of 36"));
    }

    #[test]
    fn reachable_cells_show_their_onward_moves() {
        let field = Field::of("8x8", "knight", Kind::Open);
        let game = Touring::new(&field, &field.cells("a1 b3")).unwrap();
        let texts = field.cells("a1 b3 a5 c1 d4 h8").into_iter().map(|cell| game.tile(cell).text);
        assert_eq!(texts.collect::<Vec<_>>(), ["1", "2", "3", "3", "7", "."]);
    }

    #[test]
    fn hidden_hints_tell_nothing_until_one_is_asked_for() {
        let field = Field::of("6x6", "knight", Kind::Closed);
        let mut game = Touring::new(&field, &field.cells("d4 b3 c1")).unwrap().with(Hints::Hidden);
        assert_eq!(settled_status(&mut game), "Your move.\nVisited 3 of 36.");
        assert!(
            (0..36).all(|cell| game.walk.number(cell).is_some() || game.tile(cell).text == ".")
        );
        game.ask_hint();
        assert!(settled_status(&mut game).contains("cannot be completed"));
        game.undo().unwrap();
        assert!(settled_status(&mut game).starts_with("Your move."));
    }

    #[test]
    fn a_given_start_stays() {
        let mut field = Field::of("5x5", "knight", Kind::Open);
        field.problem = field.problem.with_ends(Some(0), None).unwrap();
        let mut game = Touring::new(&field, &field.cells("a1 b3 c5")).unwrap();
        game.restart();
        assert!(game.undo().is_err());
        assert_eq!(game.record(), Ok(&[0][..]));
        for wrong in ["b3 c5", "a1 b2", "a1 b3 a1"] {
            assert!(Touring::new(&field, &field.cells(wrong)).is_err(), "{wrong}");
        }
    }
}
