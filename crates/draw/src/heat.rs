//! Heat maps. A shade is in proportion to its number, and darker is more, in greyscale too.

use crate::colour::{Colour, GREY, INK};
use crate::figure::{Anchor, Figure, Pen, Spot, rectangle};
use crate::layout;
use crate::stage::{CELL, Look};
use crate::style::Style;
use crate::table::Table;

const SHADES: [Colour; 5] = [
    Colour::hex(0xfffdf0),
    Colour::hex(0xfbdc82),
    Colour::hex(0xee8f3f),
    Colour::hex(0xb03a48),
    Colour::hex(0x3d1654),
];
/// A longer number is rounded to three digits.
const MAX_DIGITS: usize = 7;
const SCALE_STEPS: usize = 64;

pub(crate) fn map(table: &Table, style: &Style) -> Figure {
    let most = greatest(table.entries.iter().map(|(_, digits)| digits.as_str()));
    let fills: Vec<_> = (table.entries.iter())
        .map(|(cell, digits)| (shade(share(digits, most)), std::slice::from_ref(cell)))
        .collect();
    let mut figure = table.stage.backdrop(style, &fills, Look::Ruled);
    let size = (0.88 * CELL / crate::font::width(&most[..most.len().min(MAX_DIGITS)])).min(14.0);
    for ((cell, digits), (fill, _)) in table.entries.iter().zip(&fills) {
        write(&mut figure, digits, table.stage.centre(*cell), size, fill.ink());
    }
    with_scale(figure, most)
}

pub(crate) fn greatest<'a>(numbers: impl Iterator<Item = &'a str>) -> &'a str {
    numbers.max_by_key(|digits| (digits.len(), *digits)).unwrap_or("0")
}

pub(crate) fn with_scale(figure: Figure, most: &str) -> Figure {
    let growth = layout::growth(&figure);
    Figure::column([figure, scale(most, growth)], 10.0 * growth)
}

/// The first digit, a point, and as many more as a float holds.
fn mantissa(digits: &str) -> f64 {
    let leading = digits.bytes().take(16).rev();
    leading.fold(0.0, |rest, digit| rest / 10.0 + f64::from(digit - b'0'))
}

/// The ratio of two numbers that may be too large for a float.
pub(crate) fn share(part: &str, whole: &str) -> f32 {
    if part == "0" {
        return 0.0;
    }
    (mantissa(part) / mantissa(whole) / 10f64.powf((whole.len() - part.len()) as f64)) as f32
}

pub(crate) fn shade(share: f32) -> Colour {
    let place = share * (SHADES.len() - 1) as f32;
    let below = (place as usize).min(SHADES.len() - 2);
    SHADES[below].mixed(SHADES[below + 1], place - below as f32)
}

/// `1.23` and `×10⁴⁵`.
fn rounded(digits: &str) -> [String; 2] {
    let carries = mantissa(digits) >= 9.995;
    let power = (digits.len() - usize::from(!carries)).to_string();
    let raised = power.bytes().filter_map(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth((digit - b'0').into()));
    let lead = if carries { 1.0 } else { mantissa(digits) };
    [format!("{lead:.2}"), "×10".chars().chain(raised).collect()]
}

/// The number in full, unless that would take a whole line.
pub(crate) fn shortened(digits: &str) -> String {
    if digits.len() > 3 * MAX_DIGITS { rounded(digits).concat() } else { digits.to_owned() }
}

fn write(figure: &mut Figure, digits: &str, [x, y]: Spot, size: f32, ink: Colour) {
    if digits.len() <= MAX_DIGITS {
        return figure.text(digits, [x, y], size, Anchor::Middle, ink);
    }
    let [lead, power] = rounded(digits);
    figure.label(&lead, [x, y - 6.0], 12.0, 0.88 * CELL, ink);
    figure.label(&power, [x, y + 8.0], 9.5, 0.88 * CELL, ink);
}

/// A bar of the shades, from nothing to the most.
fn scale(most: &str, growth: f32) -> Figure {
    let mut figure = Figure::default();
    if most == "0" {
        return figure;
    }
    let size @ [width, height] = [128.0 * growth, 10.0 * growth];
    for step in 0..SCALE_STEPS {
        // Each band lies over the last, so that no seam shows.
        let left = width * step as f32 / SCALE_STEPS as f32;
        let colour = shade(step as f32 / (SCALE_STEPS - 1) as f32);
        figure.area(vec![rectangle([left, 0.0], [width - left, height])], colour);
    }
    figure.frame([0.0; 2], size, Pen::new(GREY, 0.5));
    let most = shortened(most);
    figure.text("0", [-6.0, height / 2.0], 11.0 * growth, Anchor::End, INK);
    figure.text(&most, [width + 6.0, height / 2.0], 11.0 * growth, Anchor::Start, INK);
    figure
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_is_darker() {
        let luminances: Vec<_> =
            (0..=20).map(|step| shade(step as f32 / 20.0).luminance()).collect();
        assert!(luminances.is_sorted_by(|a, b| a > b));
    }

    #[test]
    fn numbers_too_large_for_a_float_are_compared_and_rounded() {
        let zeros = "0".repeat(400);
        assert_eq!(share(&format!("5{zeros}"), &format!("20{zeros}")), 0.25);
        assert_eq!(rounded(&format!("12351{zeros}")).concat(), "1.24×10⁴⁰⁴");
        assert_eq!(rounded("99960000").concat(), "1.00×10⁸");
    }
}
