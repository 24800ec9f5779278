//! Verdicts on texts, and their pictures.

use std::path::Path;

use leaper::check::{Checked, Verdict};
use leaper::draw::{Draw, Drawn, Format, Page, Style};
use leaper::{Check, Control, Error, Kind, decode};
use serde::Deserialize;

use crate::message::{Message, tell};
use crate::setup::Setup;

/// A longer text is not shown in the page's field.
const MAX_SHOWN_BYTES: usize = 1 << 18;
/// The picture of a text must fit this, or the page could not show it.
const PICTURE_MEMORY: u64 = 64 << 20;

/// How a text is to be read and drawn.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Sheet {
    setup: Setup,
    /// As `draw --as`; or `board` for no text at all.
    reading: Option<String>,
    black_and_white: bool,
}

impl Sheet {
    pub(crate) fn check(&self, file: &[u8], control: &Control) -> Result<(), Error> {
        let text = decode(file)?;
        if text.len() <= MAX_SHOWN_BYTES {
            tell(&Message::Text { text: text.clone() });
        }
        let checked = self.verdict(&text, control)?;
        let lines = checked.lines.into_iter().chain(checked.passed_over).collect();
        tell(&Message::Verdict { verdict: checked.verdict.to_string(), lines });
        // What is invalid, a count, or too large has no picture.
        let control = control.clone().with_memory(PICTURE_MEMORY);
        if let Ok(svg) = self.page(&text, &control).and_then(|page| page.svg(None)) {
            tell(&Message::Picture { svg });
        }
        Ok(())
    }

    /// Unless its kind is given, a tour that does not close may still be a valid open one.
    fn verdict(&self, text: &str, control: &Control) -> Result<Checked, Error> {
        let mut description = self.setup.description()?;
        let checked = Check::new(text).about(description.clone()).run(control)?;
        if checked.verdict != Verdict::Invalid || self.setup.open.is_some() {
            return Ok(checked);
        }
        description.kind = Some(Kind::Open);
        let as_open = Check::new(text).about(description).run(control).ok();
        // What states its own kind is invalid as open for that alone.
        let may_be_open = checked.lines.iter().any(|line| line.contains("closing step"));
        Ok(as_open.filter(|it| may_be_open || it.verdict == Verdict::Valid).unwrap_or(checked))
    }

    pub(crate) fn picture(
        &self,
        file: &[u8],
        name: &str,
        control: &Control,
    ) -> Result<Vec<u8>, Error> {
        self.page(&decode(file)?, control)?.bytes(Format::named_by(Path::new(name))?, None)
    }

    fn page(&self, text: &str, control: &Control) -> Result<Page, Error> {
        let draw = match self.reading.as_deref() {
            Some("board") => Draw::board(),
            reading => Draw::new(text).reading(reading.map(str::parse).transpose()?),
        };
        let mut style = Style::default();
        style.is_black_and_white = self.black_and_white;
        match draw.about(self.setup.description()?).style(style).run(control)? {
            Drawn::Page(page) => Ok(page),
            Drawn::Invalid(fault) => Err(Error::invalid(fault)),
        }
    }
}
