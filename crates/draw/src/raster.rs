//! Paints a figure and encodes it as PNG. Text comes from the built-in font, never the system's.

use std::io::Write;

use leaper_graph::Control;
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
};

use crate::colour::Colour;
use crate::figure::{Figure, Item, Pen, Spot};
use crate::font::{self, FACE};
use crate::{Error, Result};

pub(crate) fn png(
    figure: &Figure,
    [width, height]: [u32; 2],
    control: &Control,
) -> Result<Vec<u8>> {
    let too_large = || Error::TooLarge(format!("{width} by {height} pixels are too many"));
    let mut pixmap = Pixmap::new(width, height).ok_or_else(too_large)?;
    pixmap.fill(Color::WHITE);
    let ([left, top], scale) = (figure.corners()[0], width as f32 / figure.size()[0]);
    paint(
        &mut pixmap,
        figure,
        Transform::from_scale(scale, scale).pre_translate(-left, -top),
        control,
    )?;

    // Every pixel is opaque, so the fourth channel can go.
    let mut pixels = pixmap.take();
    let count = pixels.len() / 4;
    (0..count).for_each(|pixel| pixels.copy_within(4 * pixel..4 * pixel + 3, 3 * pixel));
    encode(&pixels[..3 * count], width, height, control)
}

fn encode(pixels: &[u8], width: u32, height: u32, control: &Control) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    if pixels.len() > 1 << 24 {
        // Quick, and for a mesh of fine lines no larger than filtering would make it.
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::NoFilter);
    }
    let mut writer = encoder.write_header().map_err(Error::invalid)?;
    let mut rows = writer.stream_writer_with_size(1 << 16).map_err(Error::invalid)?;
    for (done, row) in pixels.chunks(3 * width as usize).enumerate() {
        control.check()?;
        control.report(done as f64 / f64::from(height));
        rows.write_all(row).map_err(Error::invalid)?;
    }
    rows.finish().map_err(Error::invalid)?;
    writer.finish().map_err(Error::invalid)?;
    Ok(bytes)
}

fn paint(pixmap: &mut Pixmap, figure: &Figure, view: Transform, control: &Control) -> Result {
    for item in &figure.items {
        control.check()?;
        let mut fill = |path: Option<Path>, colour, rule| {
            if let Some(path) = path {
                pixmap.fill_path(&path, &brush(colour), rule, view, None);
            }
        };
        match item {
            Item::Area { outlines, colour } => fill(path(outlines), *colour, FillRule::EvenOdd),
            &Item::Disc { centre: [x, y], radius, colour } => {
                fill(PathBuilder::from_circle(x, y, radius), colour, FillRule::Winding);
            }
            Item::Text { text, at: [x, y], size, anchor, colour } => {
                let left = anchor.left(*x, size * font::width(text));
                fill(lettering(text, [left, *y], *size), *colour, FillRule::Winding);
            }
            Item::Line { spots, pen, .. } if pen.width * view.sx.abs() < 1.0 => {
                let pixel = |[x, y]: Spot| [view.sx * x + view.tx, view.sy * y + view.ty];
                let pen = Pen::new(pen.colour, pen.width * view.sx.abs());
                for (step, ends) in spots.windows(2).enumerate() {
                    control.check_at(step)?;
                    hairline(pixmap, [ends[0], ends[1]].map(pixel), pen);
                }
            }
            Item::Line { spots, pen, .. } => {
                let stroke = Stroke {
                    width: pen.width,
                    line_cap: LineCap::Round,
                    line_join: LineJoin::Round,
                    ..Stroke::default()
                };
                if let Some(path) = path(std::slice::from_ref(spots)) {
                    pixmap.stroke_path(&path, &brush(pen.colour), &stroke, view, None);
                }
            }
            Item::Part { figure, shift: [x, y], flip: [across, down] } => {
                paint(
                    pixmap,
                    figure,
                    view.pre_translate(*x, *y).pre_scale(*across, *down),
                    control,
                )?;
            }
        }
    }
    Ok(())
}

/// A line thinner than a pixel, by Wu's method: each step along it shares its ink between the two
/// nearest pixels. On the million short lines of a large tour this is far quicker than a stroke.
fn hairline(pixmap: &mut Pixmap, [a, b]: [Spot; 2], pen: Pen) {
    let size = [pixmap.width(), pixmap.height()].map(i64::from);
    let (along, aside) = if (b[0] - a[0]).abs() >= (b[1] - a[1]).abs() { (0, 1) } else { (1, 0) };
    let [from, to] = if a[along] <= b[along] { [a, b] } else { [b, a] };
    if from == to {
        return;
    }
    let slope = (to[aside] - from[aside]) / (to[along] - from[along]);
    let (ink, bytes) = (pen.width * slope.hypot(1.0), pixmap.data_mut());
    for step in (from[along] as i64).max(0)..=(to[along] as i64).min(size[along] - 1) {
        let (start, end) = (from[along].max(step as f32), to[along].min(step as f32 + 1.0));
        let offset = from[aside] + slope * (f32::midpoint(start, end) - from[along]) - 0.5;
        let near = offset.floor();
        for (beside, share) in
            [(near as i64, near + 1.0 - offset), (near as i64 + 1, offset - near)]
        {
            if (0..size[aside]).contains(&beside) {
                let (x, y) = if along == 0 { (step, beside) } else { (beside, step) };
                let cover = (ink * share * (end - start)).clamp(0.0, 1.0);
                for (old, new) in
                    bytes[4 * (y * size[0] + x) as usize..].iter_mut().zip(pen.colour.0)
                {
                    *old =
                        (f32::from(*old) + cover * (f32::from(new) - f32::from(*old)) + 0.5) as u8;
                }
            }
        }
    }
}

fn brush(Colour([red, green, blue]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn path(lines: &[Vec<Spot>]) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for (&[x, y], rest) in lines.iter().filter_map(|line| line.split_first()) {
        builder.move_to(x, y);
        rest.iter().for_each(|&[x, y]| builder.line_to(x, y));
    }
    builder.finish()
}

pub(crate) fn lettering(text: &str, origin: Spot, size: f32) -> Option<Path> {
    let scale = size / f32::from(FACE.units_per_em());
    let mut letters = Letters { path: PathBuilder::new(), origin, scale };
    for (glyph, advance) in text.chars().map(font::glyph) {
        FACE.outline_glyph(glyph, &mut letters);
        letters.origin[0] += size * advance;
    }
    letters.path.finish()
}

struct Letters {
    path: PathBuilder,
    origin: Spot,
    scale: f32,
}

impl Letters {
    /// In a font y grows upwards.
    fn spot(&self, x: f32, y: f32) -> Spot {
        [self.origin[0] + self.scale * x, self.origin[1] - self.scale * y]
    }
}

impl ttf_parser::OutlineBuilder for Letters {
    fn move_to(&mut self, x: f32, y: f32) {
        let [x, y] = self.spot(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let [x, y] = self.spot(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ([x1, y1], [x, y]) = (self.spot(x1, y1), self.spot(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ([x1, y1], [x2, y2], [x, y]) = (self.spot(x1, y1), self.spot(x2, y2), self.spot(x, y));
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hairline_lays_as_much_ink_as_its_area() {
        let ink = |ends| {
            let mut pixmap = Pixmap::new(20, 12).unwrap();
            pixmap.fill(Color::WHITE);
            hairline(&mut pixmap, ends, Pen::new(Colour::hex(0), 0.5));
            pixmap.data().iter().step_by(4).map(|&red| f32::from(255 - red) / 255.0).sum::<f32>()
        };
        for (ends, length) in [
            ([[2.3, 1.5], [10.3, 7.5]], 10.0),
            ([[9.0, 10.2], [15.0, 2.2]], 10.0),
            ([[-5.0, 3.0], [30.0, 3.0]], 20.0),
            ([[4.0, 4.0], [4.0, 4.0]], 0.0),
            ([[3.0, -9.0], [9.0, -7.0]], 0.0),
        ] {
            assert!((ink(ends) - 0.5 * length).abs() < 0.1, "{ends:?}");
        }
    }
}
