//! What labels show in place of their own text, and what flies to them.

use std::ops::Range;

use glam::Vec2;
use oomph_format::Name;

use crate::color::Color;
use crate::handle::Handle;
use crate::space::{Id, Point, Space};
use crate::value::texture::Texture;

const SEPARATORS: [char; 6] = [',', '.', '\'', ' ', '\u{a0}', '\u{202f}'];

/// A number that a label shows for now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Counter {
    /// The label.
    pub target: Id,
    /// The number.
    pub value: i64,
    pub(crate) end: i64,
    /// The words before and after it.
    pub(crate) format: Option<[Name; 2]>,
    pub(crate) separator: Option<Name>,
}

/// A number within a text.
pub(crate) struct Numeral {
    at: Range<usize>,
    pub value: Option<i64>,
    digits: usize,
    separator: Option<char>,
    is_padded: bool,
}

/// Each number of a text, but for those in square brackets, which are markup.
pub(crate) fn numerals(text: &str) -> impl Iterator<Item = Numeral> {
    let digits = |at: usize| text[at..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = 0;
    std::iter::from_fn(move || {
        let mut depth = 0_usize;
        let first = end
            + text[end..].find(|letter: char| {
                depth = (depth + usize::from(letter == '[')).saturating_sub((letter == ']').into());
                depth == 0 && letter.is_ascii_digit()
            })?;
        let mut separator = None;
        end = first + digits(first);
        while let Some(next) = text[end..]
            .chars()
            .next()
            .filter(|it| SEPARATORS.contains(it))
            && separator.is_none_or(|it| it == next)
            && digits(end + next.len_utf8()) == 3
        {
            (separator, end) = (Some(next), end + next.len_utf8() + 3);
        }
        let before = text[..first].strip_suffix('-');
        let is_negative = before.is_some_and(|it| !it.ends_with(char::is_alphanumeric));
        let sign = if is_negative { -1 } else { 1 };
        let all = || text[first..end].chars().filter_map(|it| it.to_digit(10));
        Some(Numeral {
            at: first - usize::from(is_negative)..end,
            value: all().try_fold(0_i64, |sum, it| {
                sum.checked_mul(10)?.checked_add(sign * i64::from(it))
            }),
            digits: all().count(),
            separator,
            is_padded: text[first..].starts_with('0'),
        })
    })
}

impl Counter {
    /// Whether its rule gives the whole text, which is then never markup.
    pub fn has_format(&self) -> bool {
        self.format.is_some()
    }

    /// What to show on a label whose own text is `own`. Unless the rule has a format, the number takes
    /// the place of the label's own, and is grouped and padded as that is.
    pub fn text(&self, own: &str) -> String {
        let own = if self.has_format() { "" } else { own };
        let model = numerals(own)
            .find(|it| it.value == Some(self.end))
            .or_else(|| numerals(own).next());
        let width = model
            .as_ref()
            .filter(|it| it.is_padded)
            .map_or(0, |it| it.digits.min(64));
        let separator = match (&self.separator, &model) {
            (Some(given), _) => given.to_string(),
            (None, Some(model)) if model.digits > 3 => String::from_iter(model.separator),
            (None, _) => ",".into(),
        };
        let [before, after] = match (&self.format, &model) {
            (Some([before, after]), _) => [before.as_str(), after],
            (None, Some(model)) => [&own[..model.at.start], &own[model.at.end..]],
            (None, None) => [""; 2],
        };
        let digits = format!("{:0width$}", self.value.unsigned_abs());
        let groups = digits
            .as_bytes()
            .rchunks(3)
            .rev()
            .map(String::from_utf8_lossy);
        let sign = if self.value < 0 { "-" } else { "" };
        format!(
            "{before}{sign}{}{after}",
            Vec::from_iter(groups).join(&separator)
        )
    }
}

/// A label that shows only the start of its text. Keep it laid out as if it showed all.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reveal {
    /// The label.
    pub target: Id,
    /// How many Unicode code points of its text show. It never parts a letter from its accents.
    pub characters: u32,
    /// Its event. Stop that to show the rest.
    pub handle: Handle,
}

/// A picture on its way across the screen, over the HUD.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Flyer {
    /// Its own number.
    pub id: Id,
    /// Where it set off.
    pub from: (Space, Point),
    /// Where it is going.
    pub to: (Space, Point),
    /// What it looks like.
    pub texture: Texture,
    /// What its texture is multiplied by.
    pub color: Color,
    /// Its height, in the screen's pixels.
    pub size: f32,
    /// What to multiply its width by, as it spins.
    pub width: f32,
    pub(crate) scatter: Vec2,
    pub(crate) progress: f32,
    pub(crate) bow: f32,
}

impl Flyer {
    /// Where it is on the screen, given where its two ends show there.
    pub fn place(&self, from: [f32; 2], to: [f32; 2]) -> [f32; 2] {
        let start = Vec2::from(from) + self.scatter;
        let (way, along) = (Vec2::from(to) - start, self.progress);
        (start + way * along + way.perp() * (self.bow * 4.0 * along * (1.0 - along))).into()
    }
}
