//! The binary in a real pseudo-terminal, whose screen is kept by an emulator.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use vt100::{MouseProtocolMode, Parser, Screen};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: Parser,
    settings_before: String,
}

fn size(rows: u16, cols: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn side(length: u16) -> NonZeroU16 {
    NonZeroU16::new(length).unwrap()
}

fn settings(master: &dyn MasterPty) -> String {
    format!("{:?}", master.get_termios().unwrap())
}

impl Terminal {
    /// Starts `leaper play` in a window of 24 rows and 80 columns.
    pub(super) fn play(folder: &Path, arguments: &str) -> Self {
        let pair = native_pty_system().openpty(size(24, 80)).unwrap();
        let settings_before = settings(&*pair.master);
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_leaper"));
        command.arg("play");
        command.args(arguments.split_whitespace());
        command.cwd(folder);
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let (keyboard, emulator) =
            (pair.master.take_writer().unwrap(), Parser::new(side(24), side(80), 0));
        let mut terminal =
            Self { child, master: pair.master, keyboard, output, emulator, settings_before };
        terminal.shows("q quit");
        assert!(terminal.emulator.screen().alternate_screen());
        assert_ne!(settings(&*terminal.master), terminal.settings_before);
        terminal
    }

    pub(super) fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Clicks on a cell, which it finds by the coordinates on the screen.
    pub(super) fn click(&mut self, cell: &str) -> &mut Self {
        let (column, row) = cell.split_at(1);
        let lines: Vec<String> = self.emulator.screen().rows(0, u16::MAX).collect();
        let y = lines.iter().position(|line| line.split_whitespace().next() == Some(row)).unwrap();
        let letters = lines.iter().find(|line| line.trim_start().starts_with("a ")).unwrap();
        let x = letters.find(column).unwrap();
        self.press(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", x + 1, y + 1))
    }

    pub(super) fn resize(&mut self, rows: u16, columns: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(side(rows), side(columns));
        self.master.resize(size(rows, columns)).unwrap();
        self
    }

    /// Whether nothing is written for so long, once the screen has settled.
    pub(super) fn stays_still(&mut self, time: Duration) -> bool {
        let started = Instant::now();
        while let Ok(bytes) = self.output.recv_timeout(time) {
            self.emulator.process(&bytes);
            if started.elapsed() > PATIENCE {
                return false;
            }
        }
        true
    }

    /// Waits until the screen shows this text, where any blanks and line ends count as one blank.
    #[track_caller]
    pub(super) fn shows(&mut self, text: &str) -> &mut Self {
        let words =
            |screen: &Screen| screen.contents().split_whitespace().collect::<Vec<_>>().join(" ");
        while !words(self.emulator.screen()).contains(text) {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.emulator.process(&bytes),
                Err(_) => {
                    panic!("no {text:?} on this screen:\n{}", self.emulator.screen().contents())
                }
            }
        }
        self
    }

    pub(super) fn signal(&mut self, name: &str) -> &mut Self {
        let script = format!("kill -s {name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &script]).status().unwrap().success());
        self
    }

    /// Waits for the end, and requires the terminal to be as it was.
    #[track_caller]
    pub(super) fn ends_restored(&mut self) -> ExitStatus {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.emulator.process(&bytes);
        }
        let screen = self.emulator.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
        assert_eq!(screen.contents().trim(), "");
        assert_eq!(settings(&*self.master), self.settings_before);
        self.child.wait().unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
