//! Writes a figure as a LaTeX document with one TikZ picture.
//!
//! Text is set by TeX, with every special character escaped. A label that a plain pdfLaTeX has no
//! letters for is drawn from the built-in font instead, so that the document always compiles.

use std::fmt::{self, Display, Formatter, Write};

use tiny_skia::{PathSegment, Point};

use crate::colour::Colour;
use crate::figure::{Anchor, Figure, Item, Spot, View};
use crate::font;
use crate::raster::lettering;
use crate::svg::Number;

/// TeX's memory holds a picture of about so many spots, and its lengths end at 16383 points.
pub(crate) const MAX_SPOTS: usize = 60_000;
const SPOTS_IN_A_LINE: usize = 6;
/// Text is set in this size, which every installation has, and then scaled.
const TYPE: f32 = 10.0;

pub(crate) struct Tikz<'a> {
    pub(crate) figure: &'a Figure,
    /// In points.
    pub(crate) size: Spot,
}

struct At(Spot);

struct Paint(Colour);

impl Tikz<'_> {
    /// What the picture costs TeX. A path of its own counts as several spots.
    pub(crate) fn spots(&self) -> usize {
        let mut spots = 0;
        let _ = self.figure.each(View::upright(self.figure, 1.0), &mut |item, _| {
            spots += 2 + match item {
                Item::Area { outlines, .. } => outlines.iter().map(Vec::len).sum(),
                Item::Line { spots, .. } => spots.len(),
                Item::Text { text, .. } if escaped(text).is_none() => 40 * text.chars().count(),
                _ => 12,
            };
            if spots > MAX_SPOTS { Err(()) } else { Ok(()) }
        });
        spots
    }
}

impl Display for Tikz<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, r"\documentclass{{standalone}}")?;
        writeln!(f, r"\usepackage{{tikz}}")?;
        writeln!(f, r"\begin{{document}}")?;
        writeln!(f, r"\begin{{tikzpicture}}[x=1bp, y=1bp, line cap=round, line join=round,")?;
        writeln!(
            f,
            r"  even odd rule, inner sep=0, font=\sffamily\fontsize{{{TYPE}}}{{{TYPE}}}\selectfont]"
        )?;
        writeln!(f, r"\useasboundingbox (0,0) rectangle {};", At(self.size))?;
        let view = View::upright(self.figure, self.size[0]);
        self.figure.each(view, &mut |item, view| write_item(f, item, view))?;
        writeln!(f, r"\end{{tikzpicture}}")?;
        writeln!(f, r"\end{{document}}")
    }
}

fn write_item(f: &mut Formatter<'_>, item: &Item, view: View) -> fmt::Result {
    match item {
        Item::Area { outlines, colour } => {
            write!(f, r"\fill[{}]", Paint(*colour))?;
            for outline in outlines {
                write_spots(f, outline, view)?;
                f.write_str(" -- cycle")?;
            }
        }
        Item::Disc { centre, radius, colour } => {
            let (centre, radius) = (At(view.spot(*centre)), Number(view.length(*radius)));
            write!(f, r"\fill[{}] {centre} circle[radius={radius}]", Paint(*colour))?;
        }
        Item::Line { spots, pen, .. } => {
            let width = Number(view.length(pen.width));
            write!(f, r"\draw[{}, line width={width}bp]", Paint(pen.colour))?;
            write_spots(f, spots, view)?;
        }
        Item::Text { text, at, size, anchor, colour } => {
            let Some(escaped) = escaped(text) else {
                write!(f, r"\fill[{}, nonzero rule]", Paint(*colour))?;
                let left = anchor.left(at[0], size * font::width(text));
                return write_letters(f, text, [left, at[1]], *size, view);
            };
            let side = match anchor {
                Anchor::Start => " west",
                Anchor::Middle => "",
                Anchor::End => " east",
            };
            let (at, scale) = (At(view.spot(*at)), Number((view.length(*size) / TYPE).max(0.01)));
            write!(
                f,
                r"\node[{}, anchor=base{side}, scale={scale}] at {at} {{{escaped}}}",
                Paint(*colour)
            )?;
        }
        Item::Part { .. } => return Ok(()),
    }
    writeln!(f, ";")
}

fn write_spots(f: &mut Formatter<'_>, spots: &[Spot], view: View) -> fmt::Result {
    spots.iter().enumerate().try_for_each(|(place, &spot)| {
        let gap = if place % SPOTS_IN_A_LINE == 0 && spots.len() > 2 { "\n  " } else { " " };
        write!(f, "{gap}{}{}", if place > 0 { "-- " } else { "" }, At(view.spot(spot)))
    })
}

fn write_letters(
    f: &mut Formatter<'_>,
    text: &str,
    origin: Spot,
    size: f32,
    view: View,
) -> fmt::Result {
    let (at, mut pen) = (|point: Point| At(view.spot([point.x, point.y])), Point::zero());
    let third = |end: Point, control: Point| {
        at(Point::from_xy((end.x + 2.0 * control.x) / 3.0, (end.y + 2.0 * control.y) / 3.0))
    };
    for segment in lettering(text, origin, size).iter().flat_map(|path| path.segments()) {
        pen = match segment {
            PathSegment::MoveTo(to) => write!(f, "\n  {}", at(to)).map(|()| to),
            PathSegment::LineTo(to) => write!(f, " -- {}", at(to)).map(|()| to),
            PathSegment::QuadTo(by, to) => {
                write!(f, "\n  .. controls {} and {} .. {}", third(pen, by), third(to, by), at(to))
                    .map(|()| to)
            }
            PathSegment::CubicTo(first, second, to) => {
                write!(f, "\n  .. controls {} and {} .. {}", at(first), at(second), at(to))
                    .map(|()| to)
            }
            PathSegment::Close => f.write_str(" -- cycle").map(|()| pen),
        }?;
    }
    writeln!(f, ";")
}

/// The text for TeX, if LaTeX's default fonts have all its characters.
fn escaped(text: &str) -> Option<String> {
    let mut escaped = String::new();
    for character in text.chars() {
        let code = u32::from(character);
        let _ = match character {
            // Only the typewriter font has these in their ASCII places.
            '\\' | '{' | '}' | '_' | '^' | '~' | '<' | '>' | '|' | '"' => {
                write!(escaped, r"\texttt{{\char{code}}}")
            }
            '#' | '$' | '%' | '&' => write!(escaped, r"{{\char{code}}}"),
            // A box keeps them out of ligatures.
            '-' | '\'' | '`' => write!(escaped, r"\mbox{{{character}}}"),
            '×' => escaped.write_str(r"$\times$"),
            '−' => escaped.write_str("$-$"),
            'Ð' | 'Þ' | 'ð' | 'þ' | '÷' => return None,
            ' '..='~' | 'À'..='ÿ' => escaped.write_char(character),
            _ => {
                let digit = "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|raised| raised == character)?;
                write!(escaped, r"\textsuperscript{{{digit}}}")
            }
        };
    }
    Some(escaped)
}

impl Display for At {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", Number(self.0[0]), Number(self.0[1]))
    }
}

impl Display for Paint {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Colour([red, green, blue]) = self.0;
        write!(f, "color={{rgb,255:red,{red};green,{green};blue,{blue}}}")
    }
}
