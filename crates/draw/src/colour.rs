//! Colours, and the few that the pictures use.

use std::fmt;
use std::str::FromStr;

use leaper_graph::text::quoted;

use crate::Error;

/// An opaque sRGB colour. It is read as in CSS: `navy`, `#0072b2`, `rgb(0 114 178)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub(crate) [u8; 3]);

pub(crate) const PAPER: Colour = Colour::hex(0xffffff);
pub(crate) const BLACK: Colour = Colour::hex(0);
pub(crate) const INK: Colour = Colour::hex(0x1a1a1a);
pub(crate) const GREY: Colour = Colour::hex(0x666666);
pub(crate) const FAINT: Colour = Colour::hex(0xb8b8b8);
pub(crate) const TILE: Colour = Colour::hex(0xf6f3ec);
pub(crate) const LINE: Colour = Colour::hex(0x0b4f8a);

// From Okabe and Ito's palette for the colour-blind.
pub(crate) const ORANGE: Colour = Colour::hex(0xe69f00);
pub(crate) const SKY: Colour = Colour::hex(0x56b4e9);
pub(crate) const GREEN: Colour = Colour::hex(0x009e73);
pub(crate) const YELLOW: Colour = Colour::hex(0xf0e442);
pub(crate) const BLUE: Colour = Colour::hex(0x0072b2);
pub(crate) const VERMILION: Colour = Colour::hex(0xd55e00);
pub(crate) const PURPLE: Colour = Colour::hex(0xcc79a7);

impl Colour {
    pub(crate) const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// This colour, with a share of the other.
    pub(crate) fn mixed(self, other: Self, share: f32) -> Self {
        let blend = |a: u8, b: u8| (f32::from(a) + share * (f32::from(b) - f32::from(a))).round();
        Self(std::array::from_fn(|channel| blend(self.0[channel], other.0[channel]) as u8))
    }

    /// From 0 for black to 1 for white, near enough to sRGB's own curve to compare colours.
    pub(crate) fn luminance(self) -> f32 {
        let [red, green, blue] = self.0.map(|value| (f32::from(value) / 255.0).powf(2.2));
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    pub(crate) fn grey(self) -> Self {
        Self([(255.0 * self.luminance().powf(1.0 / 2.2)).round() as u8; 3])
    }

    /// The colour in which to write on this one.
    pub(crate) fn ink(self) -> Self {
        if self.luminance() < 0.2 { PAPER } else { INK }
    }
}

impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match csscolorparser::parse(text).map(|colour| colour.to_rgba8()) {
            Ok([red, green, blue, 255]) => Ok(Self([red, green, blue])),
            _ => Err(Error::invalid(format_args!(
                "{} is no opaque colour; write a name such as navy, or #0072b2",
                quoted(text)
            ))),
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
