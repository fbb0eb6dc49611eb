//! Formulas that are left in a page as TeX, for a script to draw.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::text::GAP;
use crate::english::words::pattern;

static FORMULA: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\\(([^<]*?)\\\)|\\\[([^<]*?)\\\]"));
/// A number, a letter or a molecule, which reads the same without its markup.
static PLAIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:([0-9A-Za-z., ]+)|\\ce\{([0-9A-Za-z()]+)\})$"));

/// The markup with a gap for each formula that is more than plain text.
pub fn without_formulas(html: &str) -> Cow<'_, str> {
    FORMULA.replace_all(html, |formula: &Captures<'_>| {
        let (_, [tex]) = formula.extract();
        PLAIN.captures(tex.trim()).map_or(GAP, |plain| plain.extract::<1>().1[0]).to_owned()
    })
}
