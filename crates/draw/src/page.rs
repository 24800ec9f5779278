//! A finished picture: its title, one subject or a contact sheet, and its caption.

use std::fmt::{self, Write};
use std::path::Path;

use leaper_graph::Control;

use crate::figure::{Anchor, Figure};
use crate::layout::{self, paragraph};
use crate::stage::{CELL, MAX_LABELLED, MAX_PLACES};
use crate::style::Style;
use crate::subject::Subject;
use crate::{Error, Result};
use crate::{pdf, raster, svg, tikz};

const MARGIN: f32 = 12.0;
const MAX_SIDE_PIXELS: u32 = 1 << 15;
const MAX_PIXELS: u64 = 1 << 27;
/// Unless a width is asked for, a picture is shrunk to about this many pixels.
const USUAL_SVG_PIXELS: f32 = 4e6;
const USUAL_PNG_PIXELS: f32 = 16e6;
/// A pixel is 1/96 inch, as in CSS, and a point 1/72.
const POINTS_PER_PIXEL: f32 = 0.75;
/// The side of the largest page that every reader of PDF takes.
const MAX_SIDE_POINTS: f32 = 14_400.0;

/// The bytes that a cell takes while it is laid out: bare, and with a number or a word in it.
const CELL_BYTES: f64 = 60.0;
const LABEL_BYTES: f64 = 300.0;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Scalable Vector Graphics.
    Svg,
    /// Portable Network Graphics.
    Png,
    /// A PDF of one page, in vectors.
    Pdf,
    /// A LaTeX document with one TikZ picture.
    Tikz,
}

impl Format {
    /// The format that a file's ending names.
    #[must_use]
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            "pdf" => Some(Self::Pdf),
            "tex" => Some(Self::Tikz),
            _ => None,
        }
    }

    /// The same, for a file that must be a picture.
    ///
    /// # Errors
    /// If its ending names no format.
    pub fn named_by(path: &Path) -> Result<Self> {
        let name = path.display();
        let unknown = || {
            Error::invalid(format_args!("{name}: the name must end in .svg, .png, .pdf or .tex"))
        };
        Self::of_path(path).ok_or_else(unknown)
    }
}

/// A picture that is laid out and ready to be written.
#[derive(Debug)]
pub struct Page {
    figure: Figure,
    title: Option<String>,
    is_animated: bool,
    /// What is left for writing it.
    control: Control,
}

impl Page {
    /// The most subjects on one page.
    pub const MAX_SUBJECTS: usize = 2000;

    /// One subject alone, or several as a contact sheet.
    ///
    /// # Errors
    /// If the style does not suit a subject, or the page would be past a limit.
    pub fn new(subjects: &[Subject], style: &Style, control: &Control) -> Result<Self> {
        style.validate()?;
        let style = &style.settled();
        let cells = subjects.iter().map(Subject::cell_count).sum();
        let control = Self::admit(subjects.len(), cells, style, control)?;
        let (body, caption) = match subjects {
            [] => return Err(Error::invalid("there is nothing to draw")),
            [only] => (only.draw(style)?, only.caption()),
            _ => (contact_sheet(subjects, style, &control)?, None),
        };
        let (growth, width) = (layout::growth(&body), body.size()[0]);
        let text = |text: Option<&str>, size: f32, anchor| {
            paragraph(text.unwrap_or_default(), size * growth, width, anchor)
        };
        let title = text(style.title.as_deref(), 18.0, Anchor::Middle);
        let caption = text(style.caption.as_deref().or(caption), 13.0, Anchor::Start);
        let mut figure = Figure::column([title, body, caption], 14.0 * growth);
        for corner in figure.corners() {
            figure.reach(corner.map(f32::round), (MARGIN * growth).round());
        }
        if style.is_black_and_white {
            figure.drain_colours();
        }
        Ok(Self {
            figure,
            title: style.title.clone(),
            is_animated: style.seconds.is_some(),
            control,
        })
    }

    /// Whether a page has room for this many subjects, with this many cells in all. It gives the
    /// control that is left once their memory is booked.
    ///
    /// # Errors
    /// With the limit, if it has not.
    pub fn admit(
        subjects: usize,
        cells: usize,
        style: &Style,
        control: &Control,
    ) -> Result<Control> {
        control.check()?;
        let copies = style.tiling.map_or(1, |tiling| tiling.rows.saturating_mul(tiling.columns));
        if subjects > Self::MAX_SUBJECTS || cells.saturating_mul(copies) > MAX_PLACES {
            return Err(Error::TooLarge(format!(
                "a page holds at most {} pictures and 2^24 cells",
                Self::MAX_SUBJECTS
            )));
        }
        let labelled = cells.min(subjects.saturating_mul(MAX_LABELLED));
        control.reserve("the picture", cells as f64 * CELL_BYTES + labelled as f64 * LABEL_BYTES)
    }

    /// The file in any format.
    ///
    /// # Errors
    /// As [`Page::svg`] and [`Page::png`]; and for print, if it is animated or too large.
    pub fn bytes(&self, format: Format, width: Option<u32>) -> Result<Vec<u8>> {
        match format {
            Format::Svg => self.svg(width).map(String::into_bytes),
            Format::Png => self.png(width),
            Format::Pdf => {
                pdf::write(&self.figure, self.points(width)?, self.title.as_deref(), &self.control)
            }
            Format::Tikz => self.tikz(width).map(String::into_bytes),
        }
    }

    /// An SVG document, shown this many pixels wide.
    ///
    /// # Errors
    /// If the width is 0, or the control stops the work.
    pub fn svg(&self, width: Option<u32>) -> Result<String> {
        let pixels = self.pixels(width, 1.0, USUAL_SVG_PIXELS)?;
        let svg = svg::Svg { figure: &self.figure, pixels, title: self.title.as_deref() };
        self.text(&svg)
    }

    fn tikz(&self, width: Option<u32>) -> Result<String> {
        let tikz = tikz::Tikz { figure: &self.figure, size: self.points(width)? };
        if tikz.spots() > tikz::MAX_SPOTS {
            return Err(Error::too_large(
                "TeX has no room for so large a picture; write a .pdf file",
            ));
        }
        self.text(&tikz)
    }

    fn text(&self, document: &impl fmt::Display) -> Result<String> {
        let mut out = Controlled { text: String::new(), control: &self.control, outcome: Ok(()) };
        let _ = write!(out, "{document}");
        out.outcome.map(|()| out.text)
    }

    fn refuse_animation(&self) -> Result {
        match self.is_animated {
            true => Err(Error::invalid("only SVG can move; write an animation to an .svg file")),
            false => Ok(()),
        }
    }

    /// The size on paper, which is that of the SVG unless no page is so large.
    fn points(&self, width: Option<u32>) -> Result<[f32; 2]> {
        self.refuse_animation()?;
        let [across, down] = self.figure.size();
        let asked =
            self.pixels(width, 1.0, USUAL_SVG_PIXELS)?[0] as f32 * POINTS_PER_PIXEL / across;
        let most = MAX_SIDE_POINTS / across.max(down);
        if width.is_some() && asked > most {
            return Err(Error::too_large("a page has at most 19200 pixels along a side"));
        }
        Ok([across, down].map(|side| side * asked.min(most)))
    }

    /// A PNG file of this width, by default 80 pixels to a cell.
    ///
    /// # Errors
    /// If the page is animated, or would have over 2^27 pixels or a side of over 2^15.
    pub fn png(&self, width: Option<u32>) -> Result<Vec<u8>> {
        self.refuse_animation()?;
        let pixels @ [across, down] = self.pixels(width, 2.0, USUAL_PNG_PIXELS)?;
        if across.max(down) > MAX_SIDE_PIXELS || u64::from(across) * u64::from(down) > MAX_PIXELS {
            return Err(Error::TooLarge(format!(
                "{across} by {down} pixels are too many: the limit is 2^27, and 2^15 along a side"
            )));
        }
        // Four bytes for each pixel, and as many as three more once it is compressed.
        self.control.reserve("the picture's pixels", 7.0 * f64::from(across) * f64::from(down))?;
        raster::png(&self.figure, pixels, &self.control)
    }

    fn pixels(&self, width: Option<u32>, usual_scale: f32, usual_area: f32) -> Result<[u32; 2]> {
        let size @ [across, down] = self.figure.size();
        let scale = match width {
            Some(0) => return Err(Error::invalid("a picture is at least 1 pixel wide")),
            Some(width) => width as f32 / across,
            None => (usual_scale.min((usual_area / (across * down)).sqrt()))
                .min(MAX_SIDE_PIXELS as f32 / across.max(down)),
        };
        Ok(size.map(|side| ((side * scale).round() as u32).max(1)))
    }
}

/// A text that asks the control as it grows.
struct Controlled<'a> {
    text: String,
    control: &'a Control,
    outcome: Result,
}

impl Write for Controlled<'_> {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        let length = self.text.len() + more.len();
        if length >> 16 != self.text.len() >> 16 {
            // A string doubles as it grows.
            let booked = self.control.reserve("the picture's text", 2.0 * length as f64);
            self.outcome = booked.and_then(|control| control.check());
        }
        self.outcome.as_ref().map(|()| self.text.push_str(more)).map_err(|_| fmt::Error)
    }
}

/// Each subject above its own caption, or else its number.
fn contact_sheet(subjects: &[Subject], style: &Style, control: &Control) -> Result<Figure> {
    let style = Style { coordinates: Some(style.coordinates.unwrap_or(false)), ..style.clone() };
    let panel = |(subject, number): (&Subject, usize)| {
        control.check()?;
        let body = subject.draw(&style)?;
        let (growth, number) = (layout::growth(&body), number.to_string());
        let caption = subject.caption().unwrap_or(&number);
        let caption = paragraph(caption, 13.0 * growth, body.size()[0], Anchor::Start);
        Ok(Figure::column([body, caption], 8.0 * growth))
    };
    let panels = subjects.iter().zip(1..).map(panel).collect::<Result<Vec<_>>>()?;
    let columns = style.columns.unwrap_or_else(|| layout::fitting_columns(&panels));
    let gap = 0.6 * CELL * layout::growth(&panels[0]);
    Ok(layout::rows(panels, columns, gap))
}
