//! Writes a figure as a PDF of one page. Its text is text, in a subset of the built-in font.

use std::collections::BTreeMap;

use leaper_graph::Control;
use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{
    CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap,
};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use subsetter::GlyphRemapper;

use crate::colour::Colour;
use crate::figure::{Figure, Item, Spot, View};
use crate::font::{self, FACE};
use crate::{Error, Result};

const FONT: Name = Name(b"F");
/// A subset's name starts with any six capitals.
const FONT_NAME: Name = Name(b"LEAPER+DejaVuSans");
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
const COMPRESSION: u8 = 2;
/// How far the control points of a quarter circle are from its ends, in radii.
const ARC: f32 = 0.5523;
/// The bytes of an operator with its two numbers, while the page grows and is compressed.
const BYTES_PER_SPOT: f64 = 50.0;

struct Painter {
    content: Content,
    glyphs: GlyphRemapper,
    /// What each glyph of the subset stands for.
    characters: BTreeMap<u16, char>,
    spots: usize,
}

/// `size` is in points.
pub(crate) fn write(
    figure: &Figure,
    size: Spot,
    title: Option<&str>,
    control: &Control,
) -> Result<Vec<u8>> {
    let (content, glyphs) = (Content::new(), GlyphRemapper::new());
    let mut painter = Painter { content, glyphs, characters: BTreeMap::new(), spots: 0 };
    painter.content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    figure.each(View::upright(figure, size[0]), &mut |item, view| {
        painter.paint(item, view);
        control.reserve("the PDF", BYTES_PER_SPOT * painter.spots as f64)?.check()
    })?;

    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, pages, page, content, info] = [(); 5].map(|()| next.bump());
    let font = painter.embed_font(&mut pdf, &mut next)?;
    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).kids([page]).count(1);
    let mut only = pdf.page(page);
    only.parent(pages).media_box(Rect::new(0.0, 0.0, size[0], size[1])).contents(content);
    only.resources().fonts().pair(FONT, font);
    only.finish();
    let packed = compress_to_vec_zlib(&painter.content.finish(), COMPRESSION);
    pdf.stream(content, &packed).filter(Filter::FlateDecode);
    if let Some(title) = title {
        pdf.document_info(info).title(TextStr(title));
    }
    Ok(pdf.finish())
}

impl Painter {
    fn paint(&mut self, item: &Item, view: View) {
        let shares = |colour: &Colour| colour.0.map(|channel| f32::from(channel) / 255.0);
        if let Item::Area { colour, .. } | Item::Disc { colour, .. } | Item::Text { colour, .. } =
            item
        {
            let [red, green, blue] = shares(colour);
            self.content.set_fill_rgb(red, green, blue);
        }
        self.spots += 4;
        match item {
            Item::Area { outlines, .. } => {
                outlines.iter().for_each(|outline| self.trace(outline, view));
                self.content.fill_even_odd();
            }
            Item::Disc { centre, radius, .. } => {
                self.disc(view.spot(*centre), view.length(*radius))
            }
            Item::Line { spots, pen, .. } => {
                let [red, green, blue] = shares(&pen.colour);
                self.content
                    .set_stroke_rgb(red, green, blue)
                    .set_line_width(view.length(pen.width));
                self.trace(spots, view);
                self.content.stroke();
            }
            Item::Text { text, at, size, anchor, .. } => {
                let [x, y] = view.spot([anchor.left(at[0], size * font::width(text)), at[1]]);
                let codes = Vec::from_iter(text.chars().flat_map(|it| self.code(it).to_be_bytes()));
                self.content.begin_text().set_font(FONT, view.length(*size));
                self.content.next_line(x, y).show(Str(&codes)).end_text();
            }
            Item::Part { .. } => {}
        }
    }

    fn trace(&mut self, spots: &[Spot], view: View) {
        self.spots += spots.len();
        for (place, &spot) in spots.iter().enumerate() {
            let [x, y] = view.spot(spot).map(|at| (at * 100.0).round() / 100.0);
            if place == 0 {
                self.content.move_to(x, y)
            } else {
                self.content.line_to(x, y)
            };
        }
    }

    fn disc(&mut self, [x, y]: Spot, radius: f32) {
        let [mut dx, mut dy] = [radius, 0.0];
        self.spots += 12;
        self.content.move_to(x + dx, y + dy);
        for _ in 0..4 {
            let (first, second) = ([dx - ARC * dy, dy + ARC * dx], [ARC * dx - dy, ARC * dy + dx]);
            [dx, dy] = [-dy, dx];
            self.content.cubic_to(
                x + first[0],
                y + first[1],
                x + second[0],
                y + second[1],
                x + dx,
                y + dy,
            );
        }
        self.content.fill_nonzero();
    }

    fn code(&mut self, character: char) -> u16 {
        let code = self.glyphs.remap(font::glyph(character).0.0);
        self.characters
            .insert(code, if code == 0 { char::REPLACEMENT_CHARACTER } else { character });
        code
    }

    /// A glyph's code is its number in the subset.
    fn embed_font(&self, pdf: &mut Pdf, next: &mut Ref) -> Result<Ref> {
        let [font, glyphs, descriptor, file, unicode] = [(); 5].map(|()| next.bump());
        let mut outer = pdf.type0_font(font);
        outer.base_font(FONT_NAME).encoding_predefined(Name(b"Identity-H"));
        outer.descendant_font(glyphs).to_unicode(unicode);
        outer.finish();

        let mut inner = pdf.cid_font(glyphs);
        inner.subtype(CidFontType::Type2).base_font(FONT_NAME).system_info(IDENTITY);
        inner.font_descriptor(descriptor).cid_to_gid_map_predefined(Name(b"Identity"));
        let (mut widths, mut meanings) =
            (inner.widths(), UnicodeCmap::new(Name(b"Custom"), IDENTITY));
        for (&code, &character) in self.characters.iter().filter(|it| *it.0 != 0) {
            widths.consecutive(code, [1000.0 * font::glyph(character).1]);
            meanings.pair(code, character);
        }
        widths.finish();
        inner.finish();
        pdf.cmap(unicode, &meanings.finish());

        let (bounds, per_mille) = (FACE.global_bounding_box(), |units: i16| {
            1000.0 * f32::from(units) / f32::from(FACE.units_per_em())
        });
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(per_mille);
        pdf.font_descriptor(descriptor)
            .name(FONT_NAME)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(per_mille(FACE.ascender()))
            .descent(per_mille(FACE.descender()))
            .cap_height(2000.0 * font::MIDDLE)
            .stem_v(90.0)
            .font_file2(file);
        let subset = subsetter::subset(FACE.raw_face().data, 0, &self.glyphs);
        let subset =
            subset.map_err(|error| Error::Fault(format!("the font has no subset: {error}")))?;
        let packed = compress_to_vec_zlib(&subset, COMPRESSION);
        pdf.stream(file, &packed)
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), subset.len() as i32);
        Ok(font)
    }
}
