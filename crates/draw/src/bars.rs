//! A bar for each of some labelled numbers.

use crate::colour::{FAINT, INK, LINE};
use crate::figure::{Anchor, Figure, Pen, rectangle};
use crate::heat::{greatest, share, shortened};
use crate::style::Style;
use crate::table::digits;
use crate::{Error, Result};

const MAX_BARS: usize = 1000;
const LONGEST: f32 = 280.0;
const ROW: f32 = 16.0;
const TYPE: f32 = 11.0;

/// Each label with its digits, which have no leading zeros.
pub(crate) struct Bars(pub(crate) Vec<(String, String)>);

impl Bars {
    pub(crate) fn new(rows: Vec<(String, String)>) -> Result<Self> {
        if rows.len() > MAX_BARS {
            return Err(Error::too_large(format_args!("a chart has at most {MAX_BARS} bars")));
        }
        let rows = rows.into_iter().map(|(label, count)| Ok((label, digits(&count)?)));
        rows.collect::<Result<_>>().map(Self)
    }

    pub(crate) fn draw(&self, style: &Style) -> Figure {
        let mut figure = Figure::default();
        let most = greatest(self.0.iter().map(|(_, digits)| digits.as_str()));
        figure.line(&[[0.0; 2], [0.0, ROW * self.0.len() as f32]], Pen::new(FAINT, 1.0));
        for (row, (label, digits)) in self.0.iter().enumerate() {
            let (middle, length) = (ROW * (row as f32 + 0.5), LONGEST * share(digits, most));
            let bar = rectangle([0.0, middle - 0.38 * ROW], [length, 0.76 * ROW]);
            figure.area(vec![bar], style.line_colour.unwrap_or(LINE));
            figure.text(label, [-6.0, middle], TYPE, Anchor::End, INK);
            figure.text(&shortened(digits), [length + 6.0, middle], TYPE, Anchor::Start, INK);
        }
        figure
    }
}
