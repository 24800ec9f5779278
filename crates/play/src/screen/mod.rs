//! The screen: keys and clicks go to the game, and the game is drawn.

mod layout;
mod paint;
mod terminal;

use std::io::{self, BufWriter};
use std::time::Duration;

use leaper_graph::Vertex;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent,
    MouseEventKind,
};

use self::layout::Layout;
use crate::Game;
use crate::field::{Field, Place};
use crate::mode::{Mode, Refusal, Tone};

/// How often the screen looks at work in the background.
const GLANCE: Duration = Duration::from_millis(15);

type Save<'a> = &'a mut dyn FnMut(&str) -> Result<String, String>;

pub(crate) struct Session<'a> {
    field: Field,
    mode: Box<dyn Mode>,
    save: Save<'a>,
    cursor: Place,
    /// As last drawn, which is what a click refers to.
    layout: Layout,
    /// The answer to the last key or click.
    notice: Option<(Tone, String)>,
    /// The piece and the hint when the cursor last followed them.
    followed: [Option<Vertex>; 2],
    has_quit: bool,
}

pub(crate) fn run(mut session: Session, control: &leaper_graph::Control) -> io::Result<()> {
    let _lease = terminal::Lease::take()?;
    let mut terminal =
        Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout())))?;
    // The first poll starts the watch for resizes, which must come before the first drawing.
    event::poll(Duration::ZERO)?;
    while !session.has_quit && control.check().is_ok() {
        let is_busy = session.advance();
        terminal.draw(|frame| session.paint(frame.buffer_mut()))?;
        let wait = is_busy.then_some(GLANCE).or(control.time_left());
        if wait.map_or(Ok(true), event::poll)? {
            let event = event::read()?;
            if matches!(event, Event::Resize(..)) {
                // The window may be back at its old size, with its text lost.
                terminal.resize(terminal.size()?.into())?;
            }
            session.handle(&event);
        }
    }
    Ok(())
}

impl<'a> Session<'a> {
    pub(crate) fn new(Game { field, mode }: Game, save: Save<'a>) -> Self {
        let (cursor, layout) = (field.place(0), Layout::default());
        Self {
            field,
            mode,
            save,
            cursor,
            layout,
            notice: None,
            followed: [None; 2],
            has_quit: false,
        }
    }

    /// Brings the cursor to a new hint or to a piece that has moved. Says whether work goes on.
    fn advance(&mut self) -> bool {
        let is_busy = self.mode.advance();
        let now @ [piece, hint] = [self.mode.piece(), self.mode.hint()];
        if let Some(cell) = hint.or(piece).filter(|_| now != self.followed) {
            self.cursor = self.field.place(cell);
        }
        self.followed = now;
        is_busy
    }

    fn handle(&mut self, event: &Event) {
        let outcome = match *event {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                self.notice = None;
                self.press(key)
            }
            Event::Mouse(mouse) => self.click(mouse),
            _ => Ok(()),
        };
        if let Err(refusal) = outcome {
            self.notice = Some((Tone::Bad, refusal));
        }
    }

    fn press(&mut self, key: KeyEvent) -> Result<(), Refusal> {
        let [rows, _] = self.layout.shown.map(|cells| cells as isize);
        match key.code {
            KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => self.has_quit = true,
            KeyCode::Char(letter) if (key.modifiers - KeyModifiers::SHIFT).is_empty() => {
                return self.command(letter.to_ascii_lowercase());
            }
            KeyCode::Up => self.shift([1, 0]),
            KeyCode::Down => self.shift([-1, 0]),
            KeyCode::Left => self.shift([0, -1]),
            KeyCode::Right => self.shift([0, 1]),
            KeyCode::PageUp => self.shift([rows, 0]),
            KeyCode::PageDown => self.shift([-rows, 0]),
            KeyCode::Tab => self.next_of(&self.mode.reachable()),
            KeyCode::BackTab => {
                self.next_of(&self.mode.reachable().into_iter().rev().collect::<Vec<_>>())
            }
            KeyCode::Enter => return self.choose(),
            KeyCode::Backspace => return self.mode.undo(),
            _ => {}
        }
        Ok(())
    }

    fn command(&mut self, letter: char) -> Result<(), Refusal> {
        match letter {
            ' ' => self.choose()?,
            'u' => self.mode.undo()?,
            'h' => {
                self.followed = [None; 2];
                self.mode.ask_hint();
            }
            'n' => self.mode.restart(),
            's' => {
                let place = (self.save)(&self.field.line(self.mode.record()?))?;
                self.notice = Some((Tone::Good, format!("Saved to {place}")));
            }
            'q' => self.has_quit = true,
            _ => {}
        }
        Ok(())
    }

    fn click(&mut self, mouse: MouseEvent) -> Result<(), Refusal> {
        match (mouse.kind, self.layout.place_at(mouse.column, mouse.row)) {
            (MouseEventKind::Down(MouseButton::Left), Some(place)) => {
                (self.cursor, self.notice) = (place, None);
                self.choose()?;
            }
            (MouseEventKind::Down(MouseButton::Right), _) => {
                self.notice = None;
                self.mode.undo()?;
            }
            (MouseEventKind::ScrollUp, _) => self.shift([1, 0]),
            (MouseEventKind::ScrollDown, _) => self.shift([-1, 0]),
            _ => {}
        }
        Ok(())
    }

    fn choose(&mut self) -> Result<(), Refusal> {
        self.mode.choose(self.field.cell_at(self.cursor).ok_or("that is a hole")?)
    }

    fn shift(&mut self, by: [isize; 2]) {
        let size = self.field.size();
        self.cursor = [0, 1]
            .map(|axis| self.cursor[axis].saturating_add_signed(by[axis]).min(size[axis] - 1));
    }

    /// Brings the cursor to the next of these cells, round and round.
    fn next_of(&mut self, cells: &[Vertex]) {
        let here = cells.iter().position(|&cell| self.field.place(cell) == self.cursor);
        if let Some(&cell) = cells.get(here.map_or(0, |index| (index + 1) % cells.len())) {
            self.cursor = self.field.place(cell);
        }
    }
}

#[cfg(test)]
mod tests {
    use leaper_graph::Kind;
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;
    use ratatui::buffer::Buffer;
    use ratatui::layout::Rect;

    use super::*;
    use crate::Setup;

    #[test]
    fn the_cursor_stays_in_view_under_any_keys_clicks_and_sizes() {
        let problem = Field::of("9x30", "knight", Kind::Open).problem;
        let setup = Setup { time: Duration::ZERO, ..Setup::default() };
        let games = [
            Game::tour(&problem, &[], crate::Hints::Shown, &leaper_graph::Control::default()),
            Game::word_puzzle(
                &problem,
                &"桂馬 e\u{301}".repeat(200),
                1,
                &leaper_graph::Control::default(),
            ),
            Game::tourney(&problem, &setup, &leaper_graph::Control::default()),
        ];
        let keys = [
            KeyCode::Up,
            KeyCode::Right,
            KeyCode::Tab,
            KeyCode::BackTab,
            KeyCode::Enter,
            KeyCode::PageDown,
        ];
        let keys = [&keys[..], &['u', 'h', 'n', 's', ' '].map(KeyCode::Char)].concat();
        let (mut random, mut save) = (ChaCha8Rng::seed_from_u64(1), |_: &str| Err("no".to_owned()));
        for game in games {
            let mut session = Session::new(game.unwrap(), &mut save);
            for _ in 0..400 {
                let (width, height) = (random.random_range(0..90), random.random_range(0..26));
                session.advance();
                session.paint(&mut Buffer::empty(Rect::new(0, 0, width, height)));
                if width >= 20 && height >= 6 {
                    let (x, y) = session.layout.spot(session.cursor).unwrap();
                    assert!(x < width && y < height);
                    assert_eq!(session.layout.place_at(x, y), Some(session.cursor));
                }
                let (column, row) = (random.random_range(0..90), random.random_range(0..26));
                let (kind, modifiers) =
                    (MouseEventKind::Down(MouseButton::Left), KeyModifiers::NONE);
                session.handle(&Event::Mouse(MouseEvent { kind, column, row, modifiers }));
                session.handle(&Event::Key(keys[random.random_range(0..keys.len())].into()));
            }
        }
    }
}
