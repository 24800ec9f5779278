//! Writes a figure as SVG 1.1. Animation is SMIL, so a viewer without it shows the whole tour.

use std::fmt::{self, Display, Formatter, Write};

use crate::figure::{Anchor, Figure, Item, Pen, Spot, Timing, length};

pub(crate) struct Svg<'a> {
    pub(crate) figure: &'a Figure,
    pub(crate) pixels: [u32; 2],
    pub(crate) title: Option<&'a str>,
}

/// To two decimal places, without trailing zeros.
pub(crate) struct Number(pub(crate) f32);

struct Escaped<'a>(&'a str);

/// Path data for a line, in relative steps, which are short however large the board.
struct Steps<'a>(&'a [Spot]);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ([x, y], [width, height]) =
            (self.figure.corners()[0].map(Number), self.figure.size().map(Number));
        let [across, down] = self.pixels;
        writeln!(f, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" viewBox="{x} {y} {width} {height}" font-family="DejaVu Sans, Verdana, sans-serif" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round">"#
        )?;
        if let Some(title) = self.title {
            writeln!(f, "<title>{}</title>", Escaped(title))?;
        }
        writeln!(f, r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#fff"/>"##)?;
        self.figure.items.iter().try_for_each(|item| write_item(f, item))?;
        writeln!(f, "</svg>")
    }
}

fn write_item(f: &mut Formatter<'_>, item: &Item) -> fmt::Result {
    match item {
        Item::Area { outlines, colour } => {
            write!(f, r#"<path fill="{colour}" d=""#)?;
            outlines.iter().try_for_each(|outline| write!(f, "{}z", Steps(outline)))?;
            writeln!(f, r#""/>"#)
        }
        Item::Disc { centre, radius, colour } => {
            let ([x, y], radius) = (centre.map(Number), Number(*radius));
            writeln!(f, r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>"#)
        }
        Item::Line { spots, pen, timing } => write_line(f, spots, *pen, *timing),
        Item::Text { text, at, size, anchor, colour } => {
            let ([x, y], size, text) = (at.map(Number), Number(*size), Escaped(text));
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            writeln!(
                f,
                r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" fill="{colour}">{text}</text>"#
            )
        }
        Item::Part { figure, shift, flip } => {
            let ([x, y], [across, down]) = (shift.map(Number), flip.map(Number));
            writeln!(f, r#"<g transform="matrix({across} 0 0 {down} {x} {y})">"#)?;
            figure.items.iter().try_for_each(|item| write_item(f, item))?;
            writeln!(f, "</g>")
        }
    }
}

fn write_line(
    f: &mut Formatter<'_>,
    spots: &[Spot],
    pen: Pen,
    time: Option<Timing>,
) -> fmt::Result {
    let (colour, width, steps) = (pen.colour, Number(pen.width), Steps(spots));
    write!(f, r#"<path fill="none" stroke="{colour}" stroke-width="{width}" d="{steps}""#)?;
    let Some(Timing { seconds, from, to }) = time else {
        return writeln!(f, "/>");
    };
    // One dash as long as the line slides in. The gap is longer, so that no round cap shows early.
    let [dash, hidden, gap] = [1.0, 2.0, 4.0].map(|extra| Number(length(spots) + extra));
    writeln!(
        f,
        r#" stroke-dasharray="{dash} {gap}"><animate attributeName="stroke-dashoffset" values="{hidden};{hidden};0;0" keyTimes="0;{from};{to};1" dur="{}s" repeatCount="indefinite"/></path>"#,
        Number(seconds)
    )
}

impl Display for Steps<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut last = [0.0; 2];
        for (index, spot) in self.0.iter().enumerate() {
            // Rounding the spots, not the steps, keeps errors from adding up.
            let spot = spot.map(|at| (f64::from(at) * 100.0).round() / 100.0);
            let [x, y] = [0, 1].map(|axis| Number((spot[axis] - last[axis]) as f32));
            write!(f, "{}{x},{y}", ["M", "l", " "][index.min(2)])?;
            last = spot;
        }
        Ok(())
    }
}

impl Display for Number {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (f64::from(self.0) * 100.0).round() as i64 {
            hundredths if hundredths % 100 == 0 => (hundredths / 100).fmt(f),
            hundredths => (hundredths as f64 / 100.0).fmt(f),
        }
    }
}

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            // XML has no way to write these.
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => f.write_char(' '),
            other => f.write_char(other),
        })
    }
}
