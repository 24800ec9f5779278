//! Text as people save it.

use crate::error::{Error, invalid};

/// Makes text of a file's bytes, piece by piece: UTF-8, or UTF-16 with its byte-order mark.
///
/// Lines end in `\n`. A byte that is neither becomes U+FFFD, which does no harm in a comment, and
/// which the readers refuse in a name.
pub struct Decoder {
    decoder: encoding_rs::Decoder,
    is_after_return: bool,
}

impl Default for Decoder {
    fn default() -> Self {
        Self { decoder: encoding_rs::UTF_8.new_decoder(), is_after_return: false }
    }
}

impl Decoder {
    /// The text of the next bytes. Nothing may follow the last.
    ///
    /// # Errors
    /// If the file is not text.
    pub fn decode(&mut self, bytes: &[u8], is_last: bool) -> Result<String, Error> {
        let room = self.decoder.max_utf8_buffer_length(bytes.len());
        let mut text = String::with_capacity(room.ok_or_else(|| Error::too_large("too long"))?);
        let _ = self.decoder.decode_to_string(bytes, &mut text, is_last);
        if text.contains('\0') {
            return Err(invalid!("this is not a text file in UTF-8: it holds a zero byte"));
        }
        if !text.is_empty() {
            let is_split = self.is_after_return && text.starts_with('\n');
            self.is_after_return = text.ends_with('\r');
            text.drain(..usize::from(is_split));
        }
        // Joined files keep their marks, and DOS editors end a file with Ctrl-Z.
        for (old, new) in [("\r\n", "\n"), ("\r", "\n"), ("\u{feff}", ""), ("\x1a", "")] {
            if text.contains(old) {
                text = text.replace(old, new);
            }
        }
        Ok(text)
    }
}

/// The text of a whole file, as a [`Decoder`] makes it.
///
/// # Errors
/// If the file is not text.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    Decoder::default().decode(bytes, true)
}

/// A user's text for an error message: quoted, on one line, and cut if it is long.
#[must_use]
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let start: String = text.chars().take(SHOWN).collect();
    let cut = if start.len() < text.len() { "..." } else { "" };
    format!("'{}{cut}'", start.escape_debug())
}

/// What a name stands for, in any case.
///
/// # Errors
/// Lists the names, if it is none of them.
pub fn choice<T, const N: usize>(name: &str, choices: [(&str, T); N]) -> Result<T, Error> {
    let names = choices.each_ref().map(|choice| choice.0);
    let chosen = choices.into_iter().find(|choice| choice.0.eq_ignore_ascii_case(name));
    let unknown = || invalid!("{} is unknown; choose from {}", quoted(name), names.join(", "));
    chosen.map(|choice| choice.1).ok_or_else(unknown)
}

/// The trimmed lines that are not blank, with their numbers.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// A number in plain digits. One too long for the type saturates, to meet a limit later.
pub(crate) fn number(text: &str) -> Option<u64> {
    let text = text.trim();
    let digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    digits.then(|| text.parse().unwrap_or(u64::MAX))
}

/// A number in any decimal notation.
pub(crate) fn real(text: &str) -> Option<f64> {
    let has_digit = text.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first));
    has_digit.then(|| text.parse().ok().filter(|number: &f64| number.is_finite()))?
}

/// `1` for `1.0` and `1e+00`. A name such as `1e5` or `01.0` is left alone.
pub(crate) fn float_as_whole(text: &str) -> Option<String> {
    let is_padded = text.starts_with('0') && text[1..].starts_with(|it: char| it.is_ascii_digit());
    let number = real(text).filter(|_| {
        !is_padded && (text.contains('.') || text.contains("e+") || text.contains("E+"))
    })?;
    (number.fract() == 0.0 && number.abs() < 1e15).then(|| (number as i64).to_string())
}

/// A name as tours write it: `(0, 1)` as `(0,1)`, and `New York` as `New_York`.
pub(crate) fn one_word(name: &str) -> String {
    let (mut word, is_tuple) = (String::new(), name.trim_start().starts_with(['(', '[', '{']));
    for part in name.split_whitespace() {
        let is_joined = is_tuple
            && (word.ends_with([',', '(', '[', '{']) || part.starts_with([',', ')', ']', '}']));
        word.extend((!word.is_empty() && !is_joined).then_some('_'));
        word.push_str(part);
    }
    word
}
